import errno
import shutil
import sys
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from content.models import Item
from myfreddy.backups import writing
from myfreddy.backups.archive import manifest_of, open_checked
from myfreddy.backups.jobs import back_up_when_due
from myfreddy.backups.models import BackupSchedule
from myfreddy.backups.writing import write_backup
from tests.cast import at_once, client_of, make_item, make_member, make_subject
from tests.servers import Site

pytestmark = pytest.mark.django_db(transaction=True)

STOPPED_AT_THE_FIRST_FILE = """
import shutil, signal
from myfreddy.cli import main
shutil.copyfileobj = lambda *files: signal.raise_signal(signal.SIGTERM)
main()
"""


@pytest.fixture
def folder(settings, tmp_path):
    settings.BACKUP_FOLDER = tmp_path / "backups"
    settings.BACKUP_FOLDER.mkdir()
    return settings.BACKUP_FOLDER


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(writing, "_add_remarks", refuse)


def test_a_file_converted_during_a_backup_is_in_it(uploads, folder, monkeypatch):
    subject, add_uploads = make_subject(), writing._add_uploads
    (uploads / "items").mkdir(parents=True)

    def convert():
        (uploads / "items" / "converted.mp3").write_bytes(b"sound")
        Item.objects.update(original_file="", media_file="converted.mp3")

    def meddle(archive, names):
        if not Item.objects.exists():
            make_item(subject, original_file="deleted.wav")
        elif "deleted.wav" in names:
            at_once(convert)
        return add_uploads(archive, names)

    monkeypatch.setattr(writing, "_add_uploads", meddle)
    manifest = write_backup(folder / "backup.zip")
    assert (manifest.uploads, manifest.lost_uploads) == (["converted.mp3"], [])


def test_a_lost_file_is_named_and_does_not_stop_the_backup(uploads, folder):
    make_item(make_subject(), media_file="lost.jpg")
    with pytest.raises(CommandError, match=r"lacks 1 of the site's files, such as lost\.jpg"):
        call_command("backup", folder / "backup.zip")
    with open_checked(folder / "backup.zip") as (_, manifest):
        assert manifest.lost_uploads == ["lost.jpg"]
    BackupSchedule(hours=24).save()
    back_up_when_due()
    assert "missing from the store" in BackupSchedule.objects.get().last_backup


def test_a_failed_backup_leaves_the_earlier_one(folder, full_disk):
    earlier = write_backup(folder / "backup.zip")
    full_disk()
    with pytest.raises(OSError, match="No space"):
        write_backup(folder / "backup.zip")
    [path] = folder.iterdir()
    with open_checked(path) as (_, manifest):
        assert manifest == earlier


def test_a_backup_replaces_only_one_of_the_same_site(folder, settings):
    write_backup(folder / "backup.zip")
    make_item(make_subject())
    earlier = write_backup(folder / "backup.zip")
    settings.SECRET_KEY = "that of a mistyped data folder"
    with pytest.raises(CommandError, match="another site"):
        write_backup(folder / "backup.zip")
    assert manifest_of(folder / "backup.zip") == earlier


def test_an_empty_database_with_the_same_key_does_not_replace_a_backup(original, new_host):
    site = new_host(MYFREDDY_SECRET_KEY=(original.folder / "secret-key").read_text())
    backup = shutil.copy(original.backup, site.folder)
    assert "another site" in site.run("backup", backup, check=False).stderr


def test_the_admin_sets_a_schedule_and_the_worker_keeps_the_newest(folder):
    back_up_when_due()
    assert not list(folder.iterdir())
    old = ["scheduled-2020-01-01-000000.zip", ".scheduled-2020-01-03-000000.zip.x.part"]
    kept = ["mine.zip", "scheduled-2020-01-02-000000.zip"]
    for name in old + kept:
        (folder / name).touch()
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    page = "/admin/backups/backupschedule/1/change/"
    assert admin.post(page, {"hours": 24, "keep": 2}).status_code == 302

    back_up_when_due()
    *others, newest = sorted(path.name for path in folder.iterdir())
    assert others == kept
    assert newest in admin.get(page).text
    assert not BackupSchedule.objects.get().is_due
    BackupSchedule.objects.update(last_try=timezone.now() - timedelta(hours=25))
    assert BackupSchedule.objects.get().is_due


def test_a_failed_scheduled_backup_deletes_nothing_and_tells_the_admin(folder, full_disk):
    earlier = folder / "scheduled-2020-01-01-000000.zip"
    earlier.touch()
    BackupSchedule(hours=24, keep=1).save()
    full_disk()
    back_up_when_due()
    assert list(folder.iterdir()) == [earlier]
    assert "No space" in BackupSchedule.objects.get().last_error


@pytest.mark.parametrize("command", ["backup", "export"])
def test_sigterm_leaves_no_unfinished_file(original, folder, command):
    program = (sys.executable, "-c", STOPPED_AT_THE_FIRST_FILE)
    done = Site(original.folder, program=program).run(command, folder / "out", check=False)
    assert done.stderr == "Stopped.\n"
    assert set(folder.rglob("*")) <= {folder / "out"}
