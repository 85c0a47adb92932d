import itertools
import json
import random
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from myfreddy.backups.archive import MANIFEST, manifest_of, open_checked
from myfreddy.backups.restoring import refuse_site_in_use
from runtime import heartbeats
from runtime.worker import Worker
from tests.cast import make_visitor
from tests.servers import Site


def rewritten(source, target, without="", **changes):
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in set(old.namelist()) - {MANIFEST, without}:
            new.writestr(name, old.read(name))
        new.writestr(MANIFEST, json.dumps(json.loads(old.read(MANIFEST)) | changes))
    return target


def contents(path):
    with open_checked(path) as (archive, manifest):
        return manifest, {name: archive.read(name) for name in manifest.entries}


def test_any_changed_byte_is_refused_or_makes_no_difference(original, tmp_path):
    whole, expected = original.backup.read_bytes(), contents(original.backup)
    damaged, refusals = tmp_path / "damaged.zip", 0
    for position in random.Random(0).sample(range(len(whole)), 150):
        damaged.write_bytes(
            whole[:position] + bytes([whole[position] ^ 16]) + whole[position + 1 :]
        )
        try:
            assert contents(damaged) == expected
        except CommandError:
            refusals += 1
    assert refusals > 100


def test_a_cut_archive_is_refused_before_the_database_is_touched(original, tmp_path):
    (tmp_path / "cut.zip").write_bytes(original.backup.read_bytes()[:-100])
    done = Site(tmp_path / "site").run("restore", tmp_path / "cut.zip", check=False)
    assert done.returncode == 1
    assert "is damaged, or is not a backup" in done.stderr
    assert not any(path.stat().st_size for path in tmp_path.glob("site/*.sqlite3"))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"without": "tables/voting_vote.jsonl"}, "voting_vote.jsonl is missing"),
        ({"remarks": ["../secret-key"]}, "damaged"),
        ({"tables": None}, "damaged"),
        ({"format": 2}, "newer myFreddy"),
        ({"migrations": [["voting", "9999_later"]]}, "newer myFreddy"),
    ],
)
def test_an_archive_that_cannot_be_loaded_says_why(original, tmp_path, changes, message):
    with pytest.raises(CommandError, match=message):
        call_command("restore", rewritten(original.backup, tmp_path / "odd.zip", **changes))


@pytest.mark.parametrize("folder", ["site/", "Αντίγραφα/site/", "site\\"])
def test_a_backup_that_was_unzipped_and_zipped_again_is_the_same(original, tmp_path, folder):
    with ZipFile(original.backup) as old, ZipFile(tmp_path / "again.zip", "w") as new:
        for name in [*old.namelist(), "uploads/.DS_Store"]:
            content = old.read(name) if name in old.namelist() else b"Finder"
            new.writestr(folder + name.replace("/", folder[-1]), content)
        new.writestr(f"__MACOSX/{folder}._{MANIFEST}", b"Finder")
    assert contents(tmp_path / "again.zip") == contents(original.backup)


def test_a_backup_that_was_edited_into_naming_missing_rows_is_refused(
    original, unused_site, tmp_path
):
    tables = manifest_of(original.backup).model_dump()["tables"]
    tables["content_subject"]["rows"] = 0
    subjects = "tables/content_subject.jsonl"
    edited = rewritten(original.backup, tmp_path / "edited.zip", without=subjects, tables=tables)
    with ZipFile(edited, "a") as archive:
        archive.writestr(subjects, "")
    refused = unused_site.run("restore", edited, check=False)
    assert refused.returncode == 1
    assert "subject_id" in refused.stderr


def test_two_backups_in_one_archive_are_refused(original, tmp_path):
    with ZipFile(original.backup) as old, ZipFile(tmp_path / "both.zip", "w") as new:
        for name, folder in itertools.product(old.namelist(), ["monday/", "friday/"]):
            new.writestr(folder + name, old.read(name))
    with pytest.raises(CommandError, match="several backups"):
        call_command("restore", tmp_path / "both.zip")


def test_a_database_that_is_not_in_utf8_is_refused(original, cluster, tmp_path):
    site = Site(tmp_path, cluster.new_database("--encoding=SQL_ASCII", "--template=template0"))
    for command in (["restore", original.backup], ["retrain"]):
        assert "needs UTF-8" in site.run(*command, check=False).stderr


def test_a_site_that_nobody_used_is_empty_once_it_has_stopped(client, transactional_db):
    tables = {model._meta.db_table: model for model in apps.get_models()}
    client.get("/")
    worker = Worker()
    worker.schedule_periodic_jobs()
    worker.drain()
    heartbeats.beat()
    with pytest.raises(CommandError, match="is running"):
        refuse_site_in_use(tables)
    heartbeats.sign_off()
    refuse_site_in_use(tables)
    make_visitor()
    with pytest.raises(CommandError, match=r"already has data \(visitors\)"):
        refuse_site_in_use(tables)


def test_a_backup_never_replaces_anything_but_a_backup(tmp_path):
    (tmp_path / "diary").write_text("Dear diary")
    with ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr(MANIFEST, "{}")
    for name in ("diary", "other.zip", ".", "nowhere/backup.zip"):
        with pytest.raises(CommandError, match=r"is not a backup|no folder"):
            call_command("backup", tmp_path / name)
    assert (tmp_path / "diary").read_text() == "Dear diary"
