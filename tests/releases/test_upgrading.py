"""A site that was made by 0.1.0, with a row in every table, opens whole."""

import json
from zipfile import ZipFile

from tests.releases import released
from tests.servers import Site

# What a migration changes or drops on purpose, as "table" or "table.column", with the reason.
MIGRATED = {
    "directory_topic.greek_name": "It moved into `translations`.",
    "directory_topic.greek_key": "It is derived from `translations`.",
    "members_visitor.favourites": "They became a table. `check_cookies_and_passwords` finds them.",
    "content_item.words": "They became `stems`.",
    "moderation_action.details": "A ban now says whether it removes posts.",
    "runtime_queuedjob": "Jobs have moved. `check_jobs` runs them.",
    "runtime_revision": "A migration may announce a change.",
    **dict.fromkeys(
        [
            *("voting_vote.share", "voting_vote.weight"),
            *("content_item.weight_sum", "content_item.weighted_sum", "content_item.score"),
        ],
        "A network's newcomers now share their weight equally.",
    ),
}
RENAMED = {"directory_link.address": "url", "links_find.address": "url"}
CHECKS = "from tests.releases.upgraded import check_everything; check_everything()"


def test_its_data_folder_opens(tmp_path):
    with ZipFile(released.DATA_FOLDER) as archive:
        archive.extractall(tmp_path / "site")
    assert_whole(Site(tmp_path / "site"))


def test_its_backup_is_restored(unused_site):
    with ZipFile(released.DATA_FOLDER) as archive:
        archive.extract("secret-key", unused_site.folder)
    unused_site.run("restore", released.BACKUP)
    assert_whole(unused_site)


def assert_whole(site):
    backup = site.folder.with_name("upgraded.zip")
    site.run("backup", backup)
    (old_tables, old_files), (tables, files) = contents(released.BACKUP), contents(backup)
    assert old_files.items() <= files.items()
    for table in sorted(old_tables.keys() - MIGRATED.keys()):
        for row in old_tables[table]:
            kept = {
                RENAMED.get(f"{table}.{name}", name): value
                for name, value in row.items()
                if f"{table}.{name}" not in MIGRATED
            }
            assert any(kept.items() <= now.items() for now in tables[table]), (table, kept)
    site.run("shell", "-c", CHECKS)


def contents(backup):
    """Each table's rows as dicts, and each file's bytes."""
    with ZipFile(backup) as archive:
        tables = {
            name: [
                dict(zip(table["columns"], map(parsed, row), strict=True))
                for line in archive.read(f"tables/{name}.jsonl").splitlines()
                for row in json.loads(line)
            ]
            for name, table in json.loads(archive.read("manifest.json"))["tables"].items()
        }
        names = [name for name in archive.namelist() if name.startswith(("uploads/", "remarks/"))]
        return tables, {name: archive.read(name) for name in names}


def parsed(value):
    """PostgreSQL spells a JSON column's text in its own way."""
    try:
        return json.loads(value)
    except (TypeError, ValueError):
        return value
