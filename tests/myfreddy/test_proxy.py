"""The site behind nginx, configured as docs/running/deploying.md says."""

import re
import socket
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
import requests
from requests.adapters import HTTPAdapter

from myfreddy.processes import THREADS_PER_PROCESS
from tests.myfreddy.traffic import noise, sign_in, submit, upload
from tests.programs import free_ports, nginx, program
from tests.servers import CHECKOUT, Site


def documented(language):
    page = (CHECKOUT / "docs/running/deploying.md").read_text()
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


class Proxy:
    def __init__(self, folder):
        self.folder = folder
        self.plain_port, self.port, self.site_port = free_ports(3)
        self.address = f"https://127.0.0.1:{self.port}"
        self.certificate = str(folder / "fullchain.pem")
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test "
            "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run([program("openssl"), *request.split()], cwd=folder, check=True)

    @contextmanager
    def running(self):
        servers = documented("nginx")
        for example, ours in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8000": f"127.0.0.1:{self.site_port}",
            "/etc/letsencrypt/live/fun.example.org": str(self.folder),
            "https://fun.example.org": self.address,
        }.items():
            assert example in servers
            servers = servers.replace(example, ours)
        with nginx(self.folder, servers, self.port):
            yield self

    def browser(self, own_address="127.0.0.1"):
        adapter = HTTPAdapter()
        adapter.init_poolmanager(1, 1, source_address=(own_address, 0))
        session = requests.Session()
        session.mount("https://", adapter)
        session.trust_env, session.verify, session.address = False, self.certificate, self.address
        session.headers["Origin"] = self.address
        session.get(self.address)
        return session

    def stalled_upload(self):
        context = ssl.create_default_context(cafile=self.certificate)
        plain = socket.create_connection(("127.0.0.1", self.port))
        connection = context.wrap_socket(plain, server_hostname="127.0.0.1")
        connection.sendall(
            f"POST /add/ HTTP/1.1\r\nHost: {urlsplit(self.address).netloc}\r\n"
            f"Cookie: csrftoken={'x' * 32}\r\nOrigin: {self.address}\r\nContent-Length: 9999\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n\r\ntitle=".encode()
        )
        return connection


@pytest.fixture
def proxy(tmp_path):
    with Proxy(tmp_path).running() as running:
        yield running


def test_the_site_works_behind_https_with_only_its_address_set(copy, proxy):
    del copy.environment["MYFREDDY_RATE_LIMITS"]
    copy.environment["MYFREDDY_URL"] = proxy.address
    assert proxy.browser().get(proxy.address).status_code == 503

    with copy.serving("--port", str(proxy.site_port)), ExitStack() as slow_phones:
        for _ in range(2 * THREADS_PER_PROCESS):
            slow_phones.enter_context(proxy.stalled_upload())
        member = proxy.browser()
        home = member.get(f"http://127.0.0.1:{proxy.plain_port}/")
        assert home.url == f"{proxy.address}/"
        assert "max-age" in home.headers["Strict-Transport-Security"]

        sign_in(member)
        assert submit(member, "/i/2/vote/", value=7).status_code == 303
        assert member.get(f"{proxy.address}/api/items/2").json()["average"] == 7
        secure = {cookie.name: cookie.secure for cookie in member.cookies}
        assert secure.keys() >= {"csrftoken", "sessionid", "visitor"}
        assert all(secure.values())

        picture = noise(side=900)
        assert len(picture) > 2_000_000
        page = upload(member, "Static", picture).headers["Location"]
        media = member.get(f"{proxy.address}/api/items/{page.split('/')[2]}").json()["media"]
        assert member.get(proxy.address + media, headers={"Range": "bytes=0-1"}).status_code == 206

        feed = member.get(f"{proxy.address}/s/jokes/new.atom").text
        links = re.findall(r'<link href="([^"]*)"', feed)
        assert len(links) > 2
        assert all(link.startswith(f"{proxy.address}/") for link in links)


def test_the_documented_settings_tell_networks_apart_whatever_a_client_claims(copy, proxy):
    settings = dict(line.split("=") for line in documented("env").split())
    copy.environment |= settings | {
        "MYFREDDY_URL": proxy.address,
        "MYFREDDY_DATA": str(copy.folder),
    }
    with copy.serving("--port", str(proxy.site_port)):
        for number, address in enumerate(["127.0.1.1", "127.0.1.2", "127.0.2.1"]):
            visitor = proxy.browser(address)
            visitor.headers["X-Forwarded-For"] = f"198.51.{number}.1"
            assert submit(visitor, "/i/2/vote/", value=7).status_code == 303
            visitor.get(f"{proxy.address}/nowhere/", headers={"Host": "elsewhere.test"})
    query = "Vote.objects.filter(item=2).order_by('pk').values_list('network', flat=True)"
    first, second, third = copy.run("shell", "-v0", "-c", f"print(*{query})").stdout.split()
    assert first == second != third
    log = copy.log.read_text()
    assert "elsewhere.test" in log
    assert not re.search(r"127\.0\.[12]\.|198\.51|Traceback", log)


def test_the_deployment_checks_pass_with_only_the_address_set(tmp_path):
    site = Site(tmp_path, MYFREDDY_URL="https://fun.example.org")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
