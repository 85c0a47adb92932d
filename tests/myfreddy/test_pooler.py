"""The site behind PgBouncer in transaction mode, where no session outlives a transaction."""

import subprocess
from contextlib import closing

import psycopg2
import pytest

from myfreddy.preparation import MIGRATION_LOCK
from tests.myfreddy import inside
from tests.myfreddy.traffic import Traffic, health, sign_in
from tests.programs import pgbouncer
from tests.servers import Voter

HOLD_THE_LOCK = """
from myfreddy.preparation import exclusive_lock
with exclusive_lock():
    print("held", flush=True)
    input()
"""


@pytest.fixture
def pooled_url(cluster, tmp_path):
    with pgbouncer(tmp_path, cluster.new_database()) as url:
        yield url


@pytest.mark.slow
def test_a_site_is_restored_served_and_exported_through_it(new_copy, pooled_url, tmp_path):
    site = new_copy(pooled_url)
    with site.serving() as url:
        with Traffic(url) as traffic:
            traffic.wait_until_served()
        member = sign_in(Voter(url))
        for path in ("/", "/s/jokes/", "/me/", "/search/?q=joke"):
            assert member.get(url + path).status_code == 200
        assert health(url) == 200
    assert traffic.statuses.keys() == {200, 302}
    assert "Traceback" not in site.log.read_text()
    traffic.assert_kept(inside.ask(site, inside.audit))

    site.run("export", tmp_path / "export")
    assert traffic.titles[0] in (tmp_path / "export/items.csv").read_text()
    site.run("backup", tmp_path / "backup.zip")


def test_the_migration_lock_holds_through_it(new_host, pooled_url):
    def is_free():
        with closing(psycopg2.connect(pooled_url)) as other, other.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            return cursor.fetchone()[0]

    site = new_host(pooled_url)
    command = [*site.program, "shell", "-v0", "-c", HOLD_THE_LOCK]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=site.environment, text=True, **pipes) as holder:
        assert holder.stdout.readline() == "held\n"
        assert not is_free()
        holder.communicate("\n")
    assert is_free()
