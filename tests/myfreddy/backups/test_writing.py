import shutil
import sys

import pytest
from django.core.management import CommandError, call_command

from content.models import Item
from myfreddy.backups import writing
from myfreddy.backups.archive import manifest_of, open_checked
from myfreddy.backups.writing import write_backup
from tests.cast import at_once, make_item, make_subject
from tests.servers import Site

pytestmark = pytest.mark.django_db(transaction=True)

STOPPED_AT_THE_FIRST_FILE = """
import shutil, signal
from myfreddy.cli import main
shutil.copyfileobj = lambda *files: signal.raise_signal(signal.SIGTERM)
main()
"""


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
    _, manifest = write_backup(folder / "backup.zip")
    assert (manifest.uploads, manifest.lost_uploads) == (["converted.mp3"], [])


def test_a_lost_file_is_named_and_does_not_stop_the_backup(uploads, folder):
    make_item(make_subject(), media_file="lost.jpg")
    with pytest.raises(CommandError, match=r"lacks 1 of the site's files, such as lost\.jpg"):
        call_command("backup", folder / "backup.zip")
    with open_checked(folder / "backup.zip") as (_, manifest):
        assert manifest.lost_uploads == ["lost.jpg"]


def test_an_incomplete_backup_goes_beside_a_complete_one(client, uploads, folder, add_picture):
    add_picture("cat.jpg")
    call_command("backup", folder / "site.zip")
    away = uploads.rename(uploads.with_name("away"))
    for _ in range(2):
        with pytest.raises(CommandError, match=r"site\.zip, was kept"):
            call_command("backup", folder / "site.zip")
    assert {path.name: manifest_of(path).uploads for path in folder.iterdir()} == {
        "site.zip": ["cat.jpg"],
        "site-incomplete-1.zip": [],
    }
    assert client.get("/health").json()["backups"] == "incomplete"
    away.rename(uploads)
    call_command("backup", folder / "site.zip")
    assert client.get("/health").json()["backups"] == "ok"


def test_a_failed_backup_leaves_the_earlier_one(folder, full_disk):
    _, earlier = write_backup(folder / "backup.zip")
    full_disk()
    with pytest.raises(OSError, match="No space"):
        write_backup(folder / "backup.zip")
    [path] = folder.iterdir()
    with open_checked(path) as (_, manifest):
        assert manifest == earlier


def test_a_backup_replaces_only_one_of_the_same_site(folder, settings):
    write_backup(folder / "backup.zip")
    make_item(make_subject())
    _, earlier = write_backup(folder / "backup.zip")
    settings.SECRET_KEY = "that of a mistyped data folder"
    with pytest.raises(CommandError, match="another site"):
        write_backup(folder / "backup.zip")
    assert manifest_of(folder / "backup.zip") == earlier


def test_an_empty_database_with_the_same_key_does_not_replace_a_backup(original, site):
    shutil.copy(original.folder / "secret-key", site.folder)
    backup = shutil.copy(original.backup, site.folder)
    assert "another site" in site.run("backup", backup, check=False).stderr


@pytest.mark.parametrize("command", ["backup", "export"])
def test_sigterm_leaves_no_unfinished_file(original, folder, command):
    program = (sys.executable, "-c", STOPPED_AT_THE_FIRST_FILE)
    done = Site(original.folder, program=program).run(command, folder / "out", check=False)
    assert done.stderr == "Stopped.\n"
    assert set(folder.rglob("*")) <= {folder / "out"}
