import os
import shutil
import signal
import stat
import sys

import pytest

from tests.myfreddy import inside
from tests.myfreddy.inside import ask
from tests.myfreddy.traffic import Traffic, sign_in
from tests.servers import CHECKOUT, Site, Voter

LATER_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("content", {latest!r})]
    operations = [
        migrations.RenameField("item", "title", "headline"),
        migrations.AddField("item", "letters", models.IntegerField(default=0)),
        migrations.RunSQL("UPDATE content_item SET letters = LENGTH(headline)"),
    ]
"""


@pytest.mark.slow
def test_a_site_moves_to_postgresql_and_back_without_a_change(original, cluster, tmp_path):
    before = ask(original, inside.everything)
    assert before["files"]
    assert before["remarks"]
    assert stat.S_IMODE(original.backup.stat().st_mode) == 0o600

    there, back = Site(tmp_path / "there", cluster.new_database()), Site(tmp_path / "back")
    assert "another secret key" in there.run("restore", original.backup).stdout
    assert ask(there, inside.everything) == before
    there.run("backup", tmp_path / "there.zip")
    back.run("restore", tmp_path / "there.zip")
    assert ask(back, inside.everything) == before

    deleted_id = len(before["rows"]["content.Item"]) + 1
    assert ask(there, inside.new_item_id) == ask(back, inside.new_item_id) == deleted_id + 1


def test_after_a_move_no_command_opens_the_old_sqlite_file(original, new_copy, cluster):
    folder = new_copy().folder
    Site(folder, cluster.new_database()).run("restore", original.backup)
    refused = Site(folder).run("undo_import", check=False)
    assert refused.returncode == 1
    assert "uses PostgreSQL, but DATABASE_URL is not set" in refused.stderr
    (folder / "uses-postgresql").unlink()
    Site(folder).run("undo_import")


@pytest.mark.slow
def test_no_timeout_of_the_server_can_end_a_slow_restore(original, cluster, tmp_path):
    timeout = "-c idle_in_transaction_session_timeout=1min"
    site = Site(tmp_path, cluster.new_database(), PGOPTIONS=timeout)
    code = f"""
import pathlib
from runtime.queries import fetch
from myfreddy.backups.restoring import restore_backup
from django.db import connection

def watch(steps, label):
    if label == "Uploads":
        assert connection.connection is None
    else:
        assert fetch("SHOW idle_in_transaction_session_timeout") == [("0",)]
    return steps

restore_backup(pathlib.Path({str(original.backup)!r}), watch)
"""
    site.run("shell", "-c", code)
    assert ask(site, inside.audit)["files"] == ask(original, inside.audit)["files"]


@pytest.mark.slow
def test_a_backup_made_under_load_is_consistent_and_keeps_cookies_and_passwords(copy, new_host):
    archive = copy.folder.with_suffix(".zip")
    with copy.serving() as address, Traffic(address) as traffic:
        visitor = Voter(address)
        visitor.vote(2, 7)
        traffic.wait_until_served()
        earlier_votes, earlier_titles = list(traffic.votes), list(traffic.titles)
        copy.run("backup", archive)
    assert len(traffic.votes) > len(earlier_votes)
    assert traffic.statuses.keys() == {200, 302}

    restored = new_host()
    restored.run("restore", archive)
    traffic.votes, traffic.titles = earlier_votes, earlier_titles
    traffic.assert_kept(ask(restored, inside.audit))
    with restored.serving() as visitor.address:
        count = visitor.api("items/2")["votes"]
        assert visitor.vote(2, 8).json()["votes"] == count
        sign_in(Voter(visitor.address))


@pytest.mark.slow
def test_a_killed_restore_can_be_run_again_and_a_finished_one_cannot(original, unused_site):
    code = f"from tests.myfreddy.inside import *; die_while_restoring({str(original.backup)!r})"
    assert unused_site.run("shell", "-c", code, check=False).returncode == -signal.SIGKILL
    unused_site.run("restore", original.backup)

    refused = unused_site.run("restore", original.backup, check=False)
    assert refused.returncode == 1
    assert refused.stderr.startswith("CommandError: This site already has data")
    assert ask(unused_site, inside.everything) == ask(original, inside.everything)


def test_a_backup_opens_in_a_later_release(original, unused_site, tmp_path):
    migrations = shutil.copytree(CHECKOUT / "content/migrations", tmp_path / "later_migrations")
    latest = max(migrations.glob("0*.py")).stem
    (migrations / "9999_later.py").write_text(LATER_MIGRATION.format(latest=latest))
    (tmp_path / "later_settings.py").write_text(
        "from myfreddy.settings import *\nMIGRATION_MODULES = {'content': 'later_migrations'}"
    )
    unused_site.environment["DJANGO_SETTINGS_MODULE"] = "later_settings"
    unused_site.environment["PYTHONPATH"] = os.pathsep.join([str(tmp_path), *sys.path])

    unused_site.run("restore", original.backup)
    query = "SELECT headline, letters FROM content_item WHERE kind = 'picture' ORDER BY id"
    code = f"from runtime.queries import fetch; print(fetch({query!r}))"
    assert (
        unused_site.run("shell", "-v0", "-c", code).stdout == "[('Noise 0', 7), ('Noise 1', 7)]\n"
    )
