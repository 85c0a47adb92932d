import socket
import stat
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from urllib3 import encode_multipart_formdata

from tests.servers import Site, Voter, wait_for


def test_an_empty_machine_gets_a_safe_site_with_jokes(site):
    with site.serving() as address:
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
        assert "createsuperuser" in site.log.read_text()
        private = ("secret-key", "myfreddy.sqlite3*", "uploads/*/*")
        files = [path for pattern in private for path in site.folder.glob(pattern)]
        assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


@pytest.mark.parametrize("length", [100, 1_000_000], ids=["a form", "an upload"])
def test_ten_slow_phones_do_not_hold_up_the_voters(site, length):
    with site.serving("--no-starter-pack") as address, ExitStack() as phones:
        voter = Voter(address)
        opening = (
            f"POST /add/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n"
            f"Cookie: csrftoken={voter.cookies['csrftoken']}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n\r\ntitle="
        )
        for _ in range(10):
            phone = socket.create_connection(("127.0.0.1", urlsplit(address).port))
            phones.enter_context(phone).sendall(opening.encode())
        for _ in range(5):
            assert voter.get(address, timeout=60).status_code == 200
        phones.close()
        assert voter.get(address, timeout=60).status_code == 200
    assert "Traceback" not in site.log.read_text()


def test_a_connection_outlives_a_form_that_was_refused_unread(site):
    with (
        site.serving("--no-starter-pack") as address,
        closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection,
    ):
        for _ in range(3):
            connection.request("POST", "/nowhere/", headers={"Content-Length": "7"})
            time.sleep(0.2)
            connection.send(b"value=7")
            response = connection.getresponse()
            assert (response.status, bool(response.read())) == (404, True)


@pytest.mark.parametrize("padding", [0, 50_000], ids=["small", "large"])
def test_a_form_that_is_cut_off_does_not_turn_a_ten_into_a_one(site, padding):
    with site.serving() as address:
        voter = Voter(address)
        token = voter.cookies["csrftoken"]
        form = f"csrfmiddlewaretoken={token}&padding={'x' * padding}&value=10"
        with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as phone:
            phone.sendall(
                f"POST /i/1/vote/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(form)}\r\n"
                f"Cookie: csrftoken={token}\r\n"
                f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{form[:-1]}".encode()
            )
            phone.shutdown(socket.SHUT_WR)
            phone.recv(1)
        wait_for(lambda: "was cut off" in site.log.read_text() or voter.api("items/1")["votes"])
        assert voter.api("items/1")["votes"] == 0
        assert "Traceback" not in site.log.read_text()


def test_a_header_with_underscores_never_stands_for_the_proxys(site):
    claims = [{}, {"X_Forwarded_For": "203.0.113.66"}, {"X-Forwarded-For": "203.0.113.66"}]
    with site.serving() as url:
        for claim in claims:
            voter = Voter(url)
            voter.headers.update({"X-Forwarded-For": "198.51.100.1:4711"} | claim)
            assert voter.vote(1, 7).status_code == 200
    query = "Vote.objects.order_by('pk').values_list('network', flat=True)"
    honest, spoofed, other = site.run("shell", "-v0", "-c", f"print(*{query})").stdout.split()
    assert honest == spoofed != other


def test_a_large_form_that_arrives_in_dribs_and_drabs_is_whole(site):
    with site.serving() as address, closing(HTTPConnection(urlsplit(address).netloc)) as phone:
        voter = Voter(address)
        token = voter.cookies["csrftoken"]
        fields = {"csrfmiddlewaretoken": token, "padding": "x" * 300_000, "value": "10"}
        form, kind = encode_multipart_formdata(fields)
        headers = {
            "Content-Type": kind,
            "Content-Length": len(form),
            "Cookie": f"csrftoken={token}",
        }
        phone.request("POST", "/i/1/vote/", headers=headers)
        for start in range(0, len(form), 7001):
            phone.send(form[start : start + 7001])
            time.sleep(0.01)
        assert phone.getresponse().status == 303
        assert voter.api("items/1")["average"] == 10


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
