from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from content.comments.models import Comment
from content.models import Item, Subject
from members.models import Access, SiteSettings
from participation.imports import items
from participation.imports import uploads as importing
from participation.imports.models import Import, Upload
from participation.posting.models import UploadLimits
from tests.cast import client_of, make_member, vote
from tests.chat_exports import MEME_CLUB, telegram_export, zipped

ADD = "/admin/imports/upload/add/"
START = {"step": "ready", "subject": "Memes", "public": "on"}


@pytest.fixture
def drop(admin_client, uploads, run_jobs):
    """Returns the page of the file, once it has been read."""

    def drop(name, content):
        page = admin_client.post(ADD, {"file": SimpleUploadedFile(name, content)}).url
        assert "Refresh" in admin_client.get(page)
        run_jobs()
        return page

    return drop


@pytest.fixture
def page(drop, tmp_path):
    return drop("chat.zip", zipped(telegram_export(tmp_path / "chat", MEME_CLUB)).read_bytes())


def waiting_files(uploads):
    return list((uploads / "imports").iterdir())


def test_a_chat_is_previewed_imported_and_undone(page, admin_client, run_jobs, uploads):
    preview = admin_client.get(page).text
    for part in (
        "Pictures</th><td>2",
        "Comments</th><td>2",
        "left out 1 file",
        'value="Meme club"',
    ):
        assert part in preview
    assert "691" not in str(Upload.objects.get().report)
    assert not Item.objects.exists()
    assert page in admin_client.get("/admin/imports/import/").text

    for _ in range(2):
        admin_client.post(page, START)
        run_jobs()
    assert "2 added" in admin_client.get(page).text
    assert (Item.objects.count(), Comment.objects.count()) == (2, 2)
    assert not waiting_files(uploads)

    vote(Item.objects.first(), 7)
    undo = f"/admin/imports/import/{Import.objects.get().pk}/delete/"
    assert "Votes on these items: 1" in admin_client.get(undo).text
    for _ in range(2):
        assert "Being undone" in admin_client.post(undo, {"post": "yes"}, follow=True).text
    run_jobs()
    assert not any(model.objects.exists() for model in (Item, Comment, Subject, Import))


def test_publishing_a_chat_takes_a_tick_even_if_the_site_opens_meanwhile(
    page, admin_client, run_jobs
):
    without_a_tick = START | {"public": ""}
    assert "Tick this" in admin_client.post(page, without_a_tick).text
    SiteSettings(access=Access.PRIVATE).save()
    assert admin_client.post(page, without_a_tick).status_code == 302
    SiteSettings(access=Access.INVITE).save()
    run_jobs()
    assert "opened to strangers" in admin_client.get(page).text
    assert not Item.objects.exists()


def test_a_file_can_be_read_again_with_other_choices(drop, admin_client, run_jobs):
    page = drop("jokes.csv", b"body,date\nA joke,01/02/2024")
    assert "two ways" in admin_client.get(page).text
    for form in ({"step": "failed", "dates": "day-first"}, START):
        admin_client.post(page, form)
        run_jobs()
    assert Item.objects.get().created.month == 2


@pytest.fixture
def before_the_second_item(monkeypatch):
    def arrange(action):
        def prepare(*arguments, real=items.prepare, **options):
            if Item.objects.count() == 1:
                monkeypatch.undo()
                action()
            return real(*arguments, **options)

        monkeypatch.setattr(items, "prepare", prepare)

    return arrange


def test_a_restarted_job_goes_on_as_the_same_import(page, admin_client, before_the_second_item):
    def die():
        raise SystemExit

    admin_client.post(page, START)
    before_the_second_item(die)
    with pytest.raises(SystemExit):
        importing.import_upload(Upload.objects.get().pk)
    assert "<progress" in admin_client.get(page).text
    importing.import_upload(Upload.objects.get().pk)
    assert Import.objects.get().items.filter(added=True).count() == 2


def test_an_import_that_is_undone_while_it_runs_stops_and_leaves_nothing(
    page, admin_client, run_jobs, before_the_second_item, uploads
):
    def undo():
        admin_client.post(f"/admin/imports/import/{Import.objects.get().pk}/delete/", {"post": 1})

    admin_client.post(page, START)
    before_the_second_item(undo)
    run_jobs()
    assert "It was stopped" in admin_client.get(page).text
    assert not any(model.objects.exists() for model in (Item, Subject, Import))
    assert not [path for path in uploads.rglob("*") if path.is_file()]


def test_stopping_keeps_what_was_added(
    page, admin_client, run_jobs, before_the_second_item, monkeypatch
):
    def stop():
        monkeypatch.setattr(importing, "PROGRESS_SECONDS", 0)
        admin_client.post(page, {"step": "stop"})

    monkeypatch.setattr(importing, "PROGRESS_SECONDS", 0)
    admin_client.post(page, START)
    before_the_second_item(stop)
    run_jobs()
    assert (Item.objects.count(), Comment.objects.count()) == (2, 0)
    assert "Undo" in admin_client.get(page).text


def test_a_file_that_is_never_imported_is_deleted_after_a_day(page, uploads):
    importing.tidy_uploads()
    assert waiting_files(uploads)
    Upload.objects.update(changed=timezone.now() - timedelta(days=2))
    importing.tidy_uploads()
    assert not waiting_files(uploads)
    assert not Upload.objects.exists()


def test_a_file_past_the_limit_is_refused_by_name(admin_client, uploads):
    UploadLimits(picture_megabytes=1, sound_megabytes=1, video_megabytes=1).save()
    reply = admin_client.post(ADD, {"file": SimpleUploadedFile("a.zip", bytes(1_100_000))})
    assert "too big" in reply.text


def test_staff_without_the_permission_see_no_preview(page):
    client = client_of(make_member("helper", is_staff=True))
    assert [client.get(url).status_code for url in (ADD, page)] == [403, 403]
