"""A small web on loopback. The resolver is a stub, and no other socket can be connected to."""

import socket
import threading
import time
from collections import namedtuple
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import StringIO

import pytest
from django.core.management import call_command

from directory.link_urls import url_key
from directory.links.spider import fetching
from directory.listing import NewLink, add_links
from directory.models import Link

Hit = namedtuple("Hit", "host path headers time")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.headers["Host"].partition(":")[0].removesuffix(".test")
        self.server.hits.append(Hit(host, self.path, self.headers, time.monotonic()))
        answer = self.server.pages.get(host + self.path, lambda _: self.send(status=404))
        with suppress(OSError):  # The spider hangs up on purpose.
            answer(self)

    def send(self, body=b"", status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content_Type": "text/html"} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *arguments):
        pass


class Web(ThreadingHTTPServer):
    """A place such as `cats/page` stands for http://cats.test:PORT/page."""

    request_queue_size = 64
    scheme = "http"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.pages, self.hits, self.names, self.strays = {}, [], {}, []

    def url(self, place):
        host, _, path = place.partition("/")
        return f"{self.scheme}://{host}.test:{self.server_port}/{path}"

    def serve(self, place, body=b"", status=200, **headers):
        self.pages[place] = lambda handler: handler.send(body, status, **headers)

    def list(self, place, body=None, status=200, topic=None, **headers):
        if body is not None:
            self.serve(place, body, status, **headers)
        add_links([NewLink(self.url(place), topic_id=topic and topic.pk)])

    def link(self, place):
        return Link.objects.get(key=url_key(self.url(place)))

    def visited(self):
        return [hit.host + hit.path for hit in self.hits if hit.path != "/robots.txt"]


@pytest.fixture
def web(db, monkeypatch):
    """Hosts in `web.names` resolve as given and meet the real filter; the rest pass for public."""
    real_connect, real_filter = socket.socket.connect, fetching.public_ip

    def resolve(host, port, *arguments, **options):
        number = web.names.get(host, "127.0.0.1" if host.endswith(".test") else host)
        if number is None:
            raise socket.gaierror
        family = socket.AF_INET6 if ":" in number else socket.AF_INET
        return [(family, socket.SOCK_STREAM, 0, "", (number, port))]

    def connect(sock, target):
        if target != web.server_address:
            web.strays.append(target)
            raise ConnectionRefusedError
        real_connect(sock, target)

    def public_ip(host, port):
        is_public = host.endswith(".test") and host not in web.names
        return "127.0.0.1" if is_public else real_filter(host, port)

    with Web() as web:
        monkeypatch.setattr(socket, "getaddrinfo", resolve)
        monkeypatch.setattr(socket.socket, "connect", connect)
        monkeypatch.setattr(fetching, "public_ip", public_ip)
        threading.Thread(target=web.serve_forever, args=(0.01,), daemon=True).start()
        yield web
        web.shutdown()
    assert web.strays == []


def _printed(*arguments):
    printed = StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


@pytest.fixture
def crawl(web):
    return lambda *options: _printed("crawl", "--delay", 0, *options)


@pytest.fixture
def import_links(db, tmp_path):
    """Takes a path, or a file's content."""

    def run(source, *options):
        if isinstance(source, str | bytes):
            content, source = source, tmp_path / "links"
            source.write_bytes(content.encode() if isinstance(content, str) else content)
        return _printed("import_links", source, *options)

    return run
