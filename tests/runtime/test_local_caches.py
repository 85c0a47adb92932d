from members.models import SiteSettings
from runtime import local_caches, revisions
from runtime.pacing import paced


def test_a_local_cache_loads_again_only_when_its_revision_advances(db):
    loads = local_caches.LocalCache(lambda previous: (previous or 0) + 1, follows="test")
    assert (loads.get(), loads.get()) == (1, 1)
    revisions.advance("something else")
    assert loads.get() == 1
    revisions.advance("test")
    assert loads.get() == 2


def test_a_web_process_reads_from_memory_yet_sees_its_own_writes(
    transactional_db, django_assert_num_queries
):
    with local_caches.as_when_serving():
        SiteSettings.current()
        with django_assert_num_queries(0):
            assert SiteSettings.current().name == "myFreddy"
        SiteSettings(name="Giggles").save()
        assert SiteSettings.current().name == "Giggles"


def test_the_admin_edits_settings_that_were_never_saved(admin_client):
    form = admin_client.get("/admin/members/sitesettings/").url
    admin_client.post(
        form, {"name": "Giggles", "access": "open", "approvals_needed": 0, "time_zone": "UTC"}
    )
    assert SiteSettings.current().name == "Giggles"


def test_pacing_yields_every_row_once(db):
    assert [row for batch in paced(range(3000)) for row in batch] == list(range(3000))
