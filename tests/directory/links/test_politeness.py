import gzip
import socket
import ssl
import threading
import time
from itertools import pairwise

import pytest
import trustme

from directory.links.spider import fetching
from directory.links.spider.fetching import (
    MOST_BYTES,
    FailedError,
    SkippedError,
    fetch,
    parse_web_url,
)
from directory.links.spider.politeness import MOST_REDIRECTS
from directory.models import Link

PRIVATE = [
    "127.0.0.1", "10.1.2.3", "172.16.0.9", "192.168.1.1", "169.254.7.7", "100.64.0.1", "0.0.0.0",
    "224.0.0.1", "::1", "fd00::1", "fe80::1", "fec0::1", "::ffff:10.0.0.1", "::10.0.0.1",
]  # fmt: skip


def test_robots_txt_is_read_once_and_obeyed_after_redirects_too(web, crawl):
    web.serve("one/robots.txt", "User-agent: *\nDisallow: /*/private", Content_Type="text/plain")
    web.serve("two/robots.txt", "\ufeffUser-agent: myfreddy\nDisallow: /")
    web.list("one/open", "Hello")
    web.list("one/my/private", "Hello")
    web.list("one/moved", "", 302, Location=web.url("two/page"))
    assert "1 read, 2 skipped" in crawl()
    assert web.visited() == ["one/open", "one/moved"]
    assert len(web.hits) == 4
    assert web.hits[0].headers["User-Agent"].startswith("myFreddy")


def test_nothing_is_read_while_robots_txt_fails(web, crawl):
    web.serve("one/robots.txt", status=500)
    web.list("one/", "Hello")
    assert "1 skipped" in crawl()
    assert web.visited() == []


@pytest.mark.parametrize(("delay", "robots"), [(0.1, ""), (0, "User-agent: *\nCrawl-delay: 0.1")])
def test_a_host_gets_its_pause_between_requests(web, crawl, delay, robots):
    web.serve("one/robots.txt", robots)
    web.list("one/a", "", 302, Location="/b")
    web.list("one/b", "Hello")
    crawl("--delay", delay)
    assert len(web.hits) == 4
    assert all(second.time - first.time >= 0.1 for first, second in pairwise(web.hits))


def test_hosts_are_read_at_the_same_time(web, crawl):
    everyone = threading.Barrier(5, timeout=20)
    for number in range(5):
        web.list(f"host{number}/")
        web.pages[f"host{number}/"] = lambda handler: (everyone.wait(), handler.send("Hello"))
    assert "Pages: 5 read." in crawl()


def test_redirects_are_limited(web, crawl):
    web.list("one/", "", 302, Location="/")
    assert "failed: its redirects lead nowhere" in crawl()
    assert len(web.visited()) == MOST_REDIRECTS + 1


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nDrip: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_dripping_answer_is_cut_off(web, crawl, opening):
    def drip(handler):
        handler.wfile.write(opening)
        while True:
            handler.wfile.write(b"x")
            time.sleep(0.02)

    web.list("one/")
    web.pages["one/"] = drip
    assert "failed: too slow" in crawl("--timeout", 0.5)


@pytest.mark.parametrize("packed", [False, True])
def test_an_endless_page_is_read_only_up_to_the_limit(web, packed):
    block = b"word " * MOST_BYTES

    def pour(handler):
        handler.send(Content_Encoding="gzip" if packed else "identity")
        while True:
            handler.wfile.write(gzip.compress(block, 1) if packed else block)

    web.pages["one/"] = pour
    assert fetch(parse_web_url(web.url("one/")), 20, allow_private=False).body == block[:MOST_BYTES]


@pytest.mark.parametrize(
    ("body", "content_type", "text"),
    [
        ("<p>Γάτες".encode("cp1253"), "text/html; charset=windows-1253", "Γάτες"),
        ('<meta charset="iso-8859-7">Γάτες'.encode("iso-8859-7"), "text/html", "Γάτες"),
        ("<p>Οι γάτες κοιμούνται".encode("cp1253"), "text/html", "Οι γάτες κοιμούνται"),
        ("<p>Γάτες ".encode() + b"\xce", "text/html", "Γάτες \ufffd"),
        ("<p>“Café”".encode("cp1252"), "text/html; charset=iso-8859-1", "“Café”"),
        ("<p>Γά<b>τες</b><p>R&D", "text/html; charset=nonsense", "Γάτες R&D"),
        ("<style>p {}</style>a\0b<![oops]>", "text/html", "a b"),
        ("<div>" * 30_000 + "deep", "text/html", "deep"),
        ("1 <b 2", "text/plain", "1 <b 2"),
        (b"%PDF-1.7", "application/pdf", ""),
    ],
    ids=[
        "header",
        "meta",
        "undeclared",
        "cut",
        "latin-1",
        "unknown",
        "broken",
        "deep",
        "plain",
        "pdf",
    ],
)
def test_a_page_is_kept_as_plain_text(web, crawl, body, content_type, text):
    web.list("one/", body, Content_Type=content_type)
    assert "Pages: 1 read." in crawl()
    assert web.link("one/").page_text == text


def test_proxy_variables_are_ignored(web, crawl, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, web.url("proxy/"))
    monkeypatch.setenv("no_proxy", "")
    web.list("one/page", "Hello")
    crawl()
    assert web.visited() == ["one/page"]  # A proxy would be asked for the whole address.


def test_a_vanished_host_counts_as_a_failure(web, crawl):
    web.names["gone.test"] = None
    web.list("gone/")
    web.list("one/", "Hello")
    assert "failed: no such host" in crawl()


@pytest.mark.parametrize("number", PRIVATE)
def test_a_private_address_is_refused_before_any_connection(web, number):
    web.names["inner.test"] = number
    for host in ("inner.test", f"[{number}]" if ":" in number else number):
        with pytest.raises(SkippedError, match="private or local"):
            fetch(parse_web_url(f"http://{host}:{web.server_port}/"), 5, allow_private=False)


@pytest.mark.parametrize("place", ["one/", "one/robots.txt"])
def test_a_redirect_to_a_private_address_is_refused(web, crawl, place):
    web.names["inner.test"] = "10.1.2.3"
    web.list("one/")
    web.serve(place, status=302, Location=web.url("inner/"))
    assert "skipped: a private or local address" in crawl()


def test_a_redirect_off_the_web_is_refused(web, crawl):
    web.list("one/", "", 302, Location="file:///notes.txt")
    assert "other than a public web page" in crawl()


def test_the_number_that_was_checked_is_the_one_that_is_called(web, monkeypatch):
    asked, resolve = [], socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda *given: asked.append(given) or resolve(*given)
    )
    fetching.fetch(parse_web_url(web.url("one/")), 5, allow_private=False)
    assert [given[0] for given in asked] == ["127.0.0.1"]


def test_the_operator_can_allow_private_addresses(web, crawl):
    web.names["inner.test"] = "127.0.0.1"
    web.list("inner/", "Hello")
    assert "1 skipped" in crawl()
    assert web.hits == []
    assert "1 read" in crawl("--allow-private")


def test_https_checks_the_certificate_against_the_name(web, monkeypatch):
    authority = trustme.CA()
    serving, trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context()
    authority.issue_cert("one.test").configure_cert(serving)
    authority.configure_trust(trusting)
    web.socket = serving.wrap_socket(web.socket, server_side=True)
    web.serve("one/", "Hello")

    def read(host):
        return fetch(
            parse_web_url(f"https://{host}:{web.server_port}/"), 20, allow_private=False
        ).body

    with pytest.raises(FailedError, match="no trustworthy HTTPS"):
        read("one.test")
    monkeypatch.setattr(fetching, "_tls", lambda: trusting)
    assert read("one.test") == b"Hello"
    with pytest.raises(FailedError, match="no trustworthy HTTPS"):
        read("other.test")


def test_a_crawl_over_https_follows_redirects_and_obeys_each_hosts_robots_txt(
    web, crawl, monkeypatch, tmp_path
):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setattr(fetching, "_tls", fetching._tls.__wrapped__)
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("one.test", "two.test").configure_cert(serving)
    web.socket, web.scheme = serving.wrap_socket(web.socket, server_side=True), "https"

    web.list("one/old", "", 301, Location="/moved")
    web.serve("one/moved", "", 308, Location=web.url("two/new"))
    web.serve("two/new", "<title>Cats</title>All about cats")
    web.serve("two/robots.txt", "User-agent: *\nDisallow: /private")
    web.list("one/hidden", "", 302, Location=web.url("two/private"))
    web.list("one/forged", "", 302, Location=web.url("three/"))
    printed = crawl()

    assert web.link("one/old").title == "Cats"
    assert "1 read, 1 failed, 1 skipped" in printed
    assert "forged failed: no trustworthy HTTPS" in printed
    assert web.visited() == ["one/old", "one/moved", "two/new", "one/hidden", "one/forged"]


def test_early_hints_are_not_taken_for_the_page(web, crawl):
    def hint_first(handler):
        handler.wfile.write(b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n" * 2)
        handler.send("<title>Cats</title>")

    web.list("one/")
    web.pages["one/"] = hint_first
    assert "1 read" in crawl()
    assert web.link("one/").title == "Cats"


def test_robots_txt_is_obeyed_wherever_it_redirects_to(web, crawl):
    web.serve("one/robots.txt", status=302, Location=web.url("files/7"))
    web.serve("files/7", "User-agent: *\nDisallow: /", Content_Type="application/octet-stream")
    web.list("one/", "Hello")
    assert "1 skipped" in crawl()
    assert "one/" not in web.visited()


@pytest.mark.parametrize(
    ("directives", "is_indexed"),
    [
        ("max-image-preview:none", True),
        ("index, max-image-preview: none, max-snippet:-1", True),
        ("otherbot: noindex, nofollow", True),
        ("max-image-preview:large, noindex", False),
        ("unavailable_after: 25 Jun 2030 15:00:00 GMT, noindex", False),
        ("otherbot: nofollow, myFreddy: noindex", False),
        ("NONE", False),
    ],
)
def test_only_a_noindex_meant_for_this_spider_counts(web, crawl, directives, is_indexed):
    web.list("one/header", "Hello", X_Robots_Tag=directives)
    web.list("one/meta", f'<meta name="robots" content="{directives}">Hello')
    crawl()
    assert {link.page_text for link in Link.objects.all()} == {"Hello" if is_indexed else ""}


def test_a_query_in_a_pages_link_is_followed_unchanged(web, crawl):
    web.list("one/", '<a href="/s?q=1&region=eu&amp;timestamp=5">Search</a>')
    crawl("--depth", 1)
    assert web.visited() == ["one/", "one/s?q=1&region=eu&timestamp=5"]
