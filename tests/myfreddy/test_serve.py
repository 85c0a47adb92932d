import socket
import stat
from pathlib import Path

import pytest

from myfreddy.management.commands.serve import default_workers
from tests.servers import Site, Voter


def test_an_empty_machine_gets_a_safe_site_with_jokes(unused_site):
    with unused_site.serving() as address:
        voter = Voter(address)
        home = voter.get(address)
        assert "/s/jokes/" in home.text
        assert "default-src 'self'" in home.headers["Content-Security-Policy"]
        assert "Traceback" not in voter.get(f"{address}/nowhere/").text
        assert Voter(address).get(address, headers={"Host": "elsewhere.test"}).status_code == 400

        first = voter.api("next", subject="jokes")
        assert first["votes"] == 0
        assert voter.vote(first["id"], 8).json()["average"] == 8
        assert voter.api("next", subject="jokes")["id"] != first["id"]
        assert "createsuperuser" in unused_site.log.read_text()
        assert "numpy" not in Path(f"/proc/{unused_site.process.pid}/maps").read_text()
        private = ("secret-key", "myfreddy.sqlite3*", "uploads/*/*")
        files = [path for pattern in private for path in unused_site.folder.glob(pattern)]
        assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


@pytest.mark.parametrize(
    ("cores", "megabytes", "workers"), [(8, 2000, 2), (1, 2000, 1), (2, 960, 1)]
)
def test_a_small_machine_gets_one_web_process(monkeypatch, cores, megabytes, workers):
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    monkeypatch.setattr("os.sysconf", {"SC_PHYS_PAGES": megabytes, "SC_PAGE_SIZE": 2**20}.get)
    assert default_workers() == workers


def test_a_port_in_use_is_named(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = site.run("serve", "--port", taken.getsockname()[1], check=False)
    assert done.returncode == 1
    assert "Cannot listen on 127.0.0.1" in done.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MYFREDDY_URL", "fun.example.org"),
        ("MYFREDDY_PROXIES", "yes"),
        ("MYFREDDY_RATE_LIMITS", "sometimes"),
        ("DATABASE_URL", "mysql://localhost/fun"),
    ],
)
def test_a_wrong_setting_is_named_without_a_traceback(tmp_path, name, value):
    done = Site(tmp_path, **{name: value}).run("serve", check=False)
    assert done.returncode == 1
    assert done.stderr.startswith(f"{name} must")


def test_a_nul_in_an_address_is_refused(client, db):
    assert client.get("/s/a%00b/").status_code == 400
    assert client.get("/api/next?subject=%00").status_code == 400
