"""Requests that come slowly, in pieces or cut off, and that only a real server meets."""

import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from urllib3 import encode_multipart_formdata

from tests.servers import Voter, wait_for

# The tests share a server, so each that votes has an item of its own.
CUT_OFF, SPOOFED, IN_PIECES = 1, 2, 3
ADD_ITEMS = "from tests.cast import *; jokes = make_subject(); [make_item(jokes) for _ in 'abc']"


@pytest.fixture(scope="module")
def server(template_site, tmp_path_factory):
    with template_site.copied_to(tmp_path_factory.mktemp("server") / "site") as site:
        site.run("shell", "-c", ADD_ITEMS)
        with site.serving() as site.url:
            yield site


@pytest.fixture
def new_log(server):
    """Call it for what the server has logged during this test."""
    start = len(server.log.read_text())
    return lambda: server.log.read_text()[start:]


@pytest.mark.parametrize("length", [100, 1_000_000], ids=["a form", "an upload"])
def test_ten_slow_phones_do_not_hold_up_the_voters(server, new_log, length):
    voter = Voter(server.url)
    opening = (
        f"POST /add/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n"
        f"Cookie: csrftoken={voter.cookies['csrftoken']}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\ntitle="
    )
    with ExitStack() as phones:
        for _ in range(10):
            phone = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
            phones.enter_context(phone).sendall(opening.encode())
        for _ in range(5):
            assert voter.get(server.url, timeout=60).status_code == 200
    assert voter.get(server.url, timeout=60).status_code == 200
    assert "Traceback" not in new_log()


def test_a_connection_outlives_a_form_that_was_refused_unread(server):
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=60)) as connection:
        for _ in range(3):
            connection.request("POST", "/nowhere/", headers={"Content-Length": "7"})
            time.sleep(0.2)
            connection.send(b"value=7")
            response = connection.getresponse()
            assert (response.status, bool(response.read())) == (404, True)


@pytest.mark.parametrize("padding", [0, 50_000], ids=["small", "large"])
def test_a_form_that_is_cut_off_does_not_turn_a_ten_into_a_one(server, new_log, padding):
    voter, item = Voter(server.url), f"items/{CUT_OFF}"
    token = voter.cookies["csrftoken"]
    form = f"csrfmiddlewaretoken={token}&padding={'x' * padding}&value=10"
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as phone:
        phone.sendall(
            f"POST /i/{CUT_OFF}/vote/ HTTP/1.1\r\nHost: localhost\r\n"
            f"Content-Length: {len(form)}\r\nCookie: csrftoken={token}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{form[:-1]}".encode()
        )
        phone.shutdown(socket.SHUT_WR)
        phone.recv(1)
    wait_for(lambda: "was cut off" in new_log() or voter.api(item)["votes"])
    assert voter.api(item)["votes"] == 0
    assert "Traceback" not in new_log()


def test_a_header_with_underscores_never_stands_for_the_proxys(server):
    for claim in [{}, {"X_Forwarded_For": "203.0.113.66"}, {"X-Forwarded-For": "203.0.113.66"}]:
        voter = Voter(server.url)
        voter.headers.update({"X-Forwarded-For": "198.51.100.1:4711"} | claim)
        assert voter.vote(SPOOFED, 7).status_code == 200
    query = f"Vote.objects.filter(item={SPOOFED}).order_by('pk').values_list('network', flat=True)"
    honest, spoofed, other = server.run("shell", "-v0", "-c", f"print(*{query})").stdout.split()
    assert honest == spoofed != other


def test_a_large_form_that_arrives_in_dribs_and_drabs_is_whole(server):
    voter = Voter(server.url)
    token = voter.cookies["csrftoken"]
    fields = {"csrfmiddlewaretoken": token, "padding": "x" * 300_000, "value": "10"}
    form, kind = encode_multipart_formdata(fields)
    headers = {"Content-Type": kind, "Content-Length": len(form), "Cookie": f"csrftoken={token}"}
    with closing(HTTPConnection(urlsplit(server.url).netloc)) as phone:
        phone.request("POST", f"/i/{IN_PIECES}/vote/", headers=headers)
        for start in range(0, len(form), 7001):
            phone.send(form[start : start + 7001])
            time.sleep(0.01)
        assert phone.getresponse().status == 303
    assert voter.api(f"items/{IN_PIECES}")["average"] == 10
