import zipfile

import pytest
from django.apps import apps
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from content.models import Item
from content.search.live import rebuild_index
from content.search.snapshots import read_snapshot
from members.jobs import deliver
from members.models import Member, Session, Visitor
from members.visitors import visitor_of
from participation.accounts import forgetting
from runtime.models import QueuedJob
from tests.cast import PASSWORD, client_of, make_item, make_member, visitor_behind, vote
from tests.members.actions import (
    can_sign_in,
    cast,
    configure_mail,
    cookies_of,
    sign_in,
    signed_in_as,
    with_confirmed_address,
)
from voting.amending import recount
from voting.taste.bayes import user_model
from voting.taste.models import BayesModel

pytestmark = pytest.mark.django_db(transaction=True)


def forget(client, password=PASSWORD, **options):
    return client.post("/my-data/forget/", {"password": password}, **options)


def tables_that_hold(text):
    return [
        model._meta.label
        for model in apps.get_models()
        if text in str(list(model._base_manager.values_list()))
    ]


def test_a_visitors_votes_models_and_cached_results_go_and_others_stay(client, jokes):
    item = make_item(jokes)
    vote(item, 2)
    cast(client, item, 10)
    visitor, before = visitor_behind(client), cookies_of(client)
    user_model(visitor)
    assert BayesModel.objects.exists()
    theirs, anothers = f"{visitor.cache_prefix}list", f"visitor:{visitor.pk}0:list"
    cache.set_many({theirs: 1, anothers: 2})

    forget(client)

    item.refresh_from_db()
    assert (item.vote_count, item.average, recount([item.pk])) == (1, 2, [])
    assert not Visitor.objects.filter(pk=visitor.pk).exists()
    assert not BayesModel.objects.exists()
    assert cache.get_many([theirs, anothers]) == {anothers: 2}
    assert not set(cookies_of(client).values()) & set(before.values())


def test_nothing_of_a_member_remains_in_any_table_or_file(client, member, photo, jokes, uploads):
    member.username, member.email = "Zebedee", "zeb@example.com"
    member.save()
    admin = client_of(make_member("boss", is_staff=True, is_superuser=True))
    chosen = {"action": "issue_reset_links", "_selected_action": member.pk}
    admin.post("/admin/members/member/", chosen)
    phone = client_of(member)
    sign_in(client, "zeb@example.com")
    cast(client, make_item(jokes), 9)
    vote(photo, 3, 4)
    assert Client().get(photo.media_url).status_code == 200
    assert "admin.LogEntry" in tables_that_hold("Zebedee")

    forget(client)

    for text in ["Zebedee", "zebedee", "zeb@example.com", photo.title]:
        assert tables_that_hold(text) == []
    assert Session.objects.count() == 1
    assert not [path for path in uploads.rglob("*") if path.is_file()]
    for address in [photo.media_url, photo.thumbnail_url, photo.get_absolute_url(), "/u/Zebedee/"]:
        assert Client().get(address).status_code == 404
    assert signed_in_as(client) is signed_in_as(phone) is None
    assert Item.objects.get().vote_count == 0


def files_that_hold(text, *folders):
    found = []
    for path in (path for folder in folders for path in folder.rglob("*") if path.is_file()):
        content = path.read_bytes()
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                content = b"".join(map(archive.read, archive.namelist()))
        if any(text.encode(encoding) in content for encoding in ("utf-8", "utf-32-le")):
            found.append(path.name)
    return found


def test_no_queued_mail_held_upload_or_searched_word_remains(
    member, photo, jokes, uploads, settings, run_jobs, mailoutbox
):
    configure_mail(settings)
    client = client_of(with_confirmed_address(member))
    make_item(jokes, "Quokkas", "A quokka walks into a bar.", uploader=member)
    rebuild_index()
    client.post(f"/i/{make_item(jokes).pk}/share/", {"email": "confidant@example.com"})
    Member.objects.update(email="changed@example.com")
    deliver.later("another@example.com", "Not theirs", "Body", "")
    deliver.later("friend@example.com", "Queued by 0.1.0", "Body", "changed@example.com")
    again = SimpleUploadedFile("again.png", (uploads / "items" / photo.media_file).read_bytes())
    asked = client.post("/add/", {"subject": "photos", "title": "Again", "file": again})
    assert asked.context["held"]
    assert [name for name in files_that_hold("quokka", settings.DATA_FOLDER) if ".npz" in name]
    assert tables_that_hold("confidant") == ["runtime.QueuedJob"]

    assert "never heard of you" in forget(client, follow=True).text

    for text in ("quokka", "confidant"):
        assert files_that_hold(text, settings.DATA_FOLDER) == tables_that_hold(text) == []
    assert not [path for path in uploads.rglob("*") if path.is_file()]
    run_jobs()
    assert [mail.subject for mail in mailoutbox] == ["Not theirs"]
    assert read_snapshot()


def test_a_member_must_give_their_password(member):
    client = client_of(member)
    client.get("/my-data/forget/")
    assert "Incorrect password" in forget(client, "a guess").text
    assert signed_in_as(client) == "member"


def test_someone_we_never_knew_can_be_forgotten_at_no_cost(client):
    assert forget(client).status_code == 302
    assert not QueuedJob.objects.exists()


def test_a_large_account_is_shut_at_once_and_the_worker_erases_it(
    member, photo, monkeypatch, run_jobs
):
    monkeypatch.setattr(forgetting, "MOST_VOTES_IN_A_REQUEST", 1)
    vote(photo, 3, 4)
    assert (
        "may take a few minutes"
        in client_of(member).post("/my-data/forget/", {"password": PASSWORD}, follow=True).text
    )
    assert not can_sign_in("member")
    assert Client().get(photo.media_url).status_code == 404
    run_jobs()
    assert not Member.objects.exists()
    assert not Item.objects.exists()


def test_the_worker_finishes_an_erasure_that_was_interrupted(member, jokes, monkeypatch, run_jobs):
    cast(client_of(member), make_item(jokes), 9)
    with monkeypatch.context() as patch:
        patch.setattr("participation.accounts.jobs.erase_visitor", lambda visitor: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            forgetting.forget(visitor_of(member))
    QueuedJob.objects.filter(name=forgetting.erase.name).update(due_at=0)
    run_jobs()
    assert not Member.objects.exists()
    assert not Visitor.objects.exists()


def test_deleting_a_member_in_the_admin_erases_them_likewise(member, photo, jokes):
    cast(client_of(member), make_item(jokes), 9)
    admin = client_of(make_member("boss", is_staff=True, is_superuser=True))
    assert "member@example.com" in admin.get("/admin/members/member/?q=MÉMBER").text
    assert admin.get(f"/admin/members/member/{member.pk}/change/").status_code == 200
    address = f"/admin/members/member/{member.pk}/delete/"
    assert "with their votes" in admin.get(address).text
    admin.post(address, {"post": "yes"})
    assert Member.objects.get().username == "boss"
    assert Item.objects.get().vote_count == 0
    assert Client().get(photo.media_url).status_code == 404


@pytest.mark.parametrize("most_votes_at_once", [500, -1], ids=["at once", "by the worker"])
def test_their_files_answer_404_from_that_moment(
    client, member, photo, monkeypatch, most_votes_at_once
):
    monkeypatch.setattr(forgetting, "MOST_VOTES_IN_A_REQUEST", most_votes_at_once)
    files = [photo.media_url, photo.thumbnail_url, f"/i/{photo.pk}/preview.jpg"]
    assert [client.head(file).status_code for file in files] == [200] * 3
    forget(client_of(member))
    assert [client.head(file).status_code for file in files] == [404] * 3
