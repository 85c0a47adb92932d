import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from myfreddy.backups import dialects
from myfreddy.backups.archive import manifest_of
from myfreddy.backups.jobs import back_up_when_due
from myfreddy.backups.models import BackupSchedule
from runtime import heartbeats
from tests.cast import client_of, make_member, make_visitor

pytestmark = pytest.mark.django_db(transaction=True)

PAGE = "/admin/backups/backupschedule/1/change/"
MB = 10**6


@pytest.fixture
def admin():
    return client_of(make_member("admin", is_staff=True, is_superuser=True))


@pytest.fixture
def pass_days(monkeypatch, folder):
    """Runs the schedule on each day, and returns the folder's backups, oldest first."""
    clock = SimpleNamespace(now=timezone.now())
    monkeypatch.setattr(timezone, "now", lambda: clock.now)

    def pass_days(count=1, step=1, idle=False):
        for _ in range(count):
            clock.now += timedelta(days=step)
            if not idle:
                make_visitor()
            back_up_when_due()
        return sorted(folder.glob("scheduled-*"))

    return pass_days


@pytest.fixture
def disk(monkeypatch, folder):
    """A disk of 100 MB, of which the site takes `used`."""
    disk = SimpleNamespace(used=0)

    def usage(path):
        backups = {file.stat().st_ino: file.stat().st_size for file in folder.iterdir()}
        return SimpleNamespace(total=100 * MB, free=100 * MB - disk.used - sum(backups.values()))

    monkeypatch.setattr(shutil, "disk_usage", usage)
    monkeypatch.setattr(dialects, "database_bytes", lambda: MB // 10)
    return disk


def health(client):
    heartbeats.beat()
    reply = client.get("/health")
    return reply.status_code, reply.json()["backups"]


def test_a_new_site_is_backed_up_daily_until_the_admin_says_otherwise(admin, folder, pass_days):
    (folder / "mine.zip").touch()
    (folder / ".scheduled-2020-01-03-000000.zip.x.part").touch()
    back_up_when_due()
    assert not BackupSchedule.stored().is_due
    backups = pass_days(7)
    assert sorted(folder.iterdir()) == [folder / "mine.zip", *backups]
    assert len(backups) == 7
    assert backups[-1].name in admin.get(PAGE).text

    assert admin.post(PAGE, {"hours": 24, "keep": 2}).status_code == 302
    backups = pass_days()
    assert len(backups) == 2
    admin.post(PAGE, {"hours": 0, "keep": 2})
    assert pass_days() == backups


def test_incomplete_backups_never_displace_complete_ones(admin, uploads, add_picture, pass_days):
    BackupSchedule(keep=2).save()
    add_picture("cat.jpg")
    complete = pass_days(2)
    away = uploads.rename(uploads.with_name("away"))
    backups = pass_days(4)
    assert (backups[:2], len(backups)) == (complete, 4)
    assert health(admin) == (503, "incomplete")
    assert "The last backup is incomplete" in admin.get("/admin/").text
    assert "The picture cat.jpg" in admin.get(PAGE).text

    away.rename(uploads)
    assert [manifest_of(path).uploads for path in pass_days()] == [["cat.jpg"]] * 2
    assert health(admin) == (200, "ok")


def test_the_last_copy_of_a_file_stays_though_no_backup_is_complete(add_picture, pass_days):
    BackupSchedule(keep=1).save()
    add_picture("lost.jpg").unlink()
    cat = add_picture("cat.jpg")
    pass_days()
    cat.unlink()
    assert [manifest_of(path).uploads for path in pass_days(3)] == [["cat.jpg"], []]


def test_another_sites_backups_are_left_alone(settings, pass_days):
    BackupSchedule(keep=1).save()
    [theirs] = pass_days()
    settings.SECRET_KEY = "that of another site"
    assert pass_days(2)[:-1] == [theirs]


def test_a_failed_backup_deletes_nothing_and_is_reported(admin, full_disk, pass_days):
    BackupSchedule(keep=1).save()
    earlier = pass_days()
    full_disk()
    assert pass_days() == earlier
    assert health(admin) == (503, "failed")
    assert "No space" in admin.get("/admin/").text


def test_backups_leave_a_tenth_of_the_disk_free(client, add_picture, pass_days, disk):
    add_picture("large.jpg", 5 * MB)
    disk.used = 72 * MB
    assert len(pass_days(5)) == 3
    assert health(client) == (200, "ok")

    earlier = pass_days()
    disk.used = 82 * MB  # Now only deleting the newest would make room.
    assert pass_days() == earlier
    assert "no room" in BackupSchedule.stored().last_error


def test_no_room_is_made_for_an_incomplete_backup(add_picture, pass_days, disk):
    add_picture("large.jpg", 5 * MB)
    small = add_picture("small.jpg")
    disk.used = 72 * MB
    earlier = pass_days(3)
    small.unlink()
    assert pass_days() == earlier


def test_an_idle_site_is_not_written_out_again(add_picture, pass_days):
    cat = add_picture("cat.jpg")
    first, second = pass_days(2, idle=True)
    assert first.samefile(second)
    assert not pass_days()[-1].samefile(first)

    damaged = pass_days()[-1]
    damaged.write_bytes(damaged.read_bytes().replace(b"cat.jpg\x01\x00\x10\x00", b"?" * 11, 1))
    assert not pass_days(idle=True)[-1].samefile(damaged)
    cat.unlink()
    assert manifest_of(pass_days(idle=True)[-1]).lost_uploads == ["cat.jpg"]


def test_backups_go_on_when_a_clock_that_was_ahead_is_corrected(pass_days):
    BackupSchedule(keep=2).save()
    from_the_future = pass_days(2, step=30)
    pass_days(step=-60)
    assert set(pass_days()).isdisjoint(from_the_future)
