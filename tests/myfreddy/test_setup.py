import time

import pytest

from content.models import Item, Subject
from members.models import Member, SiteSettings
from myfreddy.first_admin import CODE_SECONDS, setup_path
from participation.imports.models import Import, ImportType
from tests.cast import PASSWORD, at_once, client_of, make_item, make_member, make_subject


@pytest.fixture(autouse=True)
def pack(db):
    for name, language in (("Jokes", "en"), ("Ανέκδοτα", "el")):
        subject = make_subject(name, language=language)
        record = Import.objects.create(
            kind=ImportType.STARTER_PACK, subject=subject, made_subject=True
        )
        record.items.create(item=make_item(subject), added=True)


def new_code():
    return setup_path().partition("#")[2]


def set_up(client, **fields):
    form = {"code": new_code(), "username": "boss", "password1": PASSWORD, "password2": PASSWORD}
    form |= {"site_name": "Club", "languages": ["en", "el"], "access": "open", "starter_pack": "on"}
    return client.post("/setup/", form | {"time_zone": "UTC"} | fields)


def test_it_makes_the_admin_and_the_settings_and_is_then_gone(client, run_jobs):
    assert set_up(client, access="private", time_zone="Asia/Tokyo").status_code == 302
    assert client.get("/admin/").status_code == 200
    site = SiteSettings.current()
    assert (site.name, site.access, site.languages) == ("Club", "private", [])
    assert site.time_zone == "Asia/Tokyo"
    run_jobs()
    assert Item.objects.count() == 2
    assert client_of().get("/setup/").status_code == 404
    assert set_up(client_of(), username="second").status_code == 404


def test_it_is_gone_after_createsuperuser(client):
    Member.objects.create_superuser("root")
    assert set_up(client).status_code == 404


def test_a_wrong_or_old_code_changes_nothing_and_tells_nothing(client, monkeypatch):
    make_member("boss")
    then = time.time() - CODE_SECONDS - 60
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: then)
        old = new_code()
    for code in ("", "a.b.c", "Ω", new_code()[1:], old):
        reply = set_up(client, code=code)
        assert (reply.status_code, "taken" in reply.text) == (403, False)
    assert not Member.objects.filter(is_superuser=True)


def test_a_mistake_keeps_the_code_and_the_chosen_time_zone(client):
    code = new_code()
    page = set_up(client, code=code, password2="another", time_zone="Asia/Tokyo").text
    assert code in page
    assert ('"Asia/Tokyo" selected' in page, "data-follows-browser" in page) == (True, False)


def test_one_language_leaves_only_its_pages_and_its_part_of_the_pack(client, run_jobs):
    set_up(client, languages=["el"])
    run_jobs()
    assert [subject.name for subject in Subject.objects.all()] == ["Ανέκδοτα"]
    page = client_of().get("/", HTTP_ACCEPT_LANGUAGE="en")
    assert page["Content-Language"] == "el"
    assert 'name="language"' not in page.text


def test_without_the_pack_there_is_still_a_subject_to_post_in(client, run_jobs):
    set_up(client, starter_pack="")
    run_jobs()
    assert not Item.objects.exists()
    form = {"subject": Subject.objects.get().slug, "title": "First", "body": "Ha"}
    assert client.post("/add/", form).status_code == 302


@pytest.mark.django_db(transaction=True)
def test_of_two_at_once_only_one_becomes_the_admin():
    at_once(*(lambda name=name: set_up(client_of(), username=name) for name in ("ann", "bob")))
    assert Member.objects.count() == 1
