"""An upload's files: who gets them, and that none is lost or left behind."""

import errno
import os
import shutil
from importlib import import_module
from io import BytesIO
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.db import OperationalError
from django.test import Client

from content.media import intake, ranges
from content.media.fields import FOLDER
from content.models import Item, Status
from participation.posting import receiving
from participation.posting.jobs import convert_item
from runtime.models import QueuedJob
from runtime.worker import Worker
from tests.cast import client_of
from tests.content.media import samples
from tests.content.media.samples import blank_png, photo, sound, video
from tests.participation.posting.uploading import stored, upload, uploaded


def full_disk(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("header", "part"),
    [
        ("bytes=0-1", slice(0, 2)),
        ("bytes=100-", slice(100, None)),
        ("bytes=-10", slice(-10, None)),
        (f"bytes=5-{2**70}", slice(5, None)),
    ],
)
def test_a_player_can_seek(author, header, part):
    address = uploaded(author, video()).media_url
    whole = Client().get(address).getvalue()
    response = Client().get(address, headers={"Range": header})
    start, stop, _ = part.indices(len(whole))
    assert (response.status_code, response.getvalue()) == (206, whole[part])
    assert response["Content-Range"] == f"bytes {start}-{stop - 1}/{len(whole)}"
    assert (response["Content-Length"], response["Content-Type"]) == (
        str(stop - start),
        "video/mp4",
    )


@pytest.mark.parametrize(
    ("headers", "gets_all"),
    [
        ({"Accept": "*/*"}, True),
        ({"Accept-Encoding": "identity"}, True),
        ({"Sec-Fetch-Dest": "empty"}, True),
        ({"Sec-Fetch-Dest": "video"}, False),
        ({"Accept-Encoding": "identity;q=1, *;q=0"}, False),
    ],
    ids=["curl", "wget", "a download", "a player", "a player over HTTP"],
)
def test_only_a_player_gets_the_rest_in_pieces(author, monkeypatch, headers, gets_all):
    monkeypatch.setattr(ranges, "OPEN_RANGE_BYTES", 500)
    url = uploaded(author, video()).media_url
    whole = Client().get(url).getvalue()
    rest = Client().get(url, headers={"Range": "bytes=100-"} | headers).getvalue()
    assert rest == (whole[100:] if gets_all else whole[100:600])


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Range": "bytes=999999-"}, 416),
        ({"Range": "bytes=-0"}, 416),
        ({"Range": "bytes=9-1"}, 200),
        ({"Range": "bytes=0-1,5-6"}, 200),
        ({"Range": "bytes=" + "9" * 5000 + "-"}, 200),
        ({"Range": "bytes=0-1", "If-Range": '"another"'}, 200),
    ],
)
def test_odd_ranges_get_the_standard_answers(author, headers, status):
    assert Client().get(uploaded(author, photo()).media_url, headers=headers).status_code == status


def test_a_public_file_is_cacheable_and_carries_no_cookie(author):
    address = uploaded(author, photo()).media_url
    response = Client().get(address)
    assert "public" in response["Cache-Control"]
    assert not response.cookies
    assert Client().get(address, headers={"If-None-Match": response["ETag"]}).status_code == 304


@pytest.mark.parametrize("headers", [{"Range": "bytes=999999-"}, {"If-Match": '"another"'}])
def test_no_cache_may_keep_a_refusal_in_place_of_the_file(author, headers):
    response = Client().get(uploaded(author, photo()).media_url, headers=headers)
    assert response.status_code in {412, 416}
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize("status", [Status.WAITING, Status.REMOVED, Status.MERGED])
def test_only_its_author_and_moderators_get_an_unpublished_file(
    author, newcomer, moderator, status
):
    item = uploaded(author, video())
    Item.objects.change(status=status)
    clients = (Client(), client_of(newcomer), author, client_of(moderator))
    for address in (item.media_url, item.thumbnail_url, item.poster_url):
        assert [client.get(address).status_code for client in clients] == [404, 404, 200, 200]
        assert author.get(address)["Cache-Control"] == "private, no-store"


def test_a_private_file_cannot_be_fetched_through_a_public_item(author, newcomer):
    private, public = uploaded(client_of(newcomer), photo()), uploaded(author, video())
    assert Client().get(f"/media/{public.pk}/{private.media_file}").status_code == 404


def test_the_original_with_its_location_is_never_served(author):
    item = uploaded(author, video("libx265"))
    assert author.get(f"/media/{item.pk}/{item.original_file}").status_code == 404


def test_a_file_missing_from_the_store_answers_404(author):
    item = uploaded(author, photo())
    default_storage.delete(FOLDER + item.media_file)
    assert Client().get(item.media_url).status_code == 404


def test_deleting_an_item_deletes_its_files(author, uploads, django_capture_on_commit_callbacks):
    item = uploaded(author, video())
    with django_capture_on_commit_callbacks(execute=True):
        author.post(f"/i/{item.pk}/delete/")
    assert author.get(item.media_url).status_code == 404
    assert not stored(uploads)


@pytest.mark.parametrize("build", [lambda: video("libx265"), sound, lambda: blank_png(6000, 3000)])
def test_the_worker_converts_and_then_the_item_appears(author, uploads, run_jobs, build):
    item = uploaded(author, build())
    assert (item.media_url, item.is_published) == (None, False)
    assert "being converted" in author.get("/me/").text
    run_jobs()
    convert_item(item.pk)  # A job may run twice.
    item.refresh_from_db()
    assert Client().get(item.media_url).status_code == 200
    assert stored(uploads) == set(item.stored_files)
    assert not item.original_file


def test_damage_found_by_the_worker_is_shown_to_the_member(author, uploads, run_jobs):
    content = blank_png(6000, 3000)[:500]
    first = uploaded(author, content)
    run_jobs()
    assert "damaged or cut short" in author.get("/me/").text
    assert not stored(uploads)
    assert uploaded(author, content) != first


@pytest.mark.django_db(transaction=True)
def test_after_a_fault_of_the_sites_the_original_is_kept_for_another_try(author, monkeypatch):
    item = uploaded(author, sound())
    with monkeypatch.context() as faulty:
        faulty.setattr(intake, "read_format", None)
        Worker().run_one([convert_item.name])
    assert "being converted" in author.get("/me/").text
    convert_item(item.pk)
    item.refresh_from_db()
    assert item.media_url


def test_the_upgrade_takes_the_cut_parts_out_of_a_stored_clip(author, uploads, run_jobs):
    plain, trimmed = uploaded(author, video()), uploaded(author, video(frames=6))
    old_file = Path(samples.__file__).with_name("files") / "trimmed_as_0.1.0_stored_it.mp4"
    shutil.copy(old_file, uploads / FOLDER / trimmed.media_file)
    migration = import_module("participation.posting.migrations.0002_mend_trimmed_recordings")
    migration.queue_checks(apps, None)
    run_jobs()
    mended = Item.objects.get(pk=trimmed.pk)
    assert mended.duration == pytest.approx(2, abs=0.03)
    assert mended.media_digest == trimmed.media_digest
    assert Client().get(trimmed.media_url).status_code == 404
    plain.refresh_from_db()
    assert stored(uploads) == {*plain.stored_files, *mended.stored_files}


def test_a_conversion_that_keeps_killing_the_worker_fails_visibly(author):
    uploaded(author, sound())
    QueuedJob.objects.filter(name=convert_item.name).update(attempts=convert_item.attempts)
    Worker().run_one([convert_item.name])
    page = author.get("/me/").text
    assert "The site failed to convert" in page
    assert "being converted" not in page


def test_a_disk_that_fills_between_two_files_keeps_neither(author, uploads, monkeypatch):
    def fill_up(descriptor):
        monkeypatch.setattr(os, "fsync", full_disk)

    monkeypatch.setattr(os, "fsync", fill_up)
    page = upload(author, photo(), body="My caption").text
    assert "run out of storage space" in page
    assert "My caption" in page
    assert not stored(uploads)
    assert not Item.objects.exists()


def test_a_full_disk_while_receiving_keeps_what_was_typed(author, monkeypatch):
    monkeypatch.setattr(receiving.SpooledTemporaryFile, "write", full_disk)
    page = upload(author, photo(), body="My caption").text
    assert "run out of storage space" in page
    assert "My caption" in page


def test_a_database_that_fails_leaves_no_file_and_says_so(author, uploads, monkeypatch):
    def fail(*arguments, **options):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(Item, "save_base", fail)
    page = upload(author, photo(), body="My caption").text
    assert "cannot store" in page
    assert "My caption" in page
    assert not stored(uploads)


def test_files_of_an_upload_killed_half_way_are_swept_and_others_kept(
    author, uploads, monkeypatch, run_jobs_hours_later
):
    def die(*arguments, **options):
        raise KeyboardInterrupt

    kept = uploaded(author, photo())
    default_storage.save(FOLDER + "of-another-database.jpg", BytesIO(b"precious"))
    with monkeypatch.context() as patch:
        patch.setattr("participation.posting.submissions._add", die)
        with pytest.raises(KeyboardInterrupt):
            upload(author, video(), anyway="on")
    assert len(stored(uploads)) == 6
    run_jobs_hours_later()
    kept.refresh_from_db()
    assert stored(uploads) == {*kept.stored_files, "of-another-database.jpg"}
