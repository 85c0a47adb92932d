import os
import socket
import threading
import time
from argparse import ArgumentParser
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection

from content.changes import has_ever_had_an_item
from myfreddy.first_admin import has_admin, setup_path
from myfreddy.preparation import collect_static_files, exclusive_lock
from myfreddy.processes import WorkerProcess, serve_web
from participation.imports.starter_pack import load_starter_pack
from runtime.commands import SiteCommand
from runtime.heartbeats import refuse_another_key

LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Command(SiteCommand):
    help = "Run the site and its worker."
    gives_way = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--workers", type=int, default=min(os.cpu_count() or 1, 2), help="web processes"
        )
        parser.add_argument(
            "--no-starter-pack",
            dest="starter_pack",
            action="store_false",
            help="leave a new site empty",
        )

    def handle(
        self, *args: Any, host: str, port: int, workers: int, starter_pack: bool, **options: Any
    ) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if settings.EMAIL_HOST and not settings.MAIL_CONFIGURED:
            raise CommandError("MYFREDDY_MAIL_HOST needs MYFREDDY_URL, for the links in mail.")
        host, port = _free_host_and_port(host, port)
        self.check()
        refuse_another_key()
        default_storage.check()  # type: ignore[attr-defined]
        collect_static_files()
        with exclusive_lock():
            if starter_pack and not has_ever_had_an_item():
                self.stdout.write("Filling the new site with the starter pack ...")
                self.stdout.flush()
                load_starter_pack()
        if not settings.SITE_URL and host not in {"127.0.0.1", "::1"}:
            # Visitors on a local network may use any of this machine's names and addresses.
            os.environ.setdefault("MYFREDDY_HOSTS", "*")
        needs_admin = not has_admin()
        connection.close()
        welcome = (LOOPBACK_FOR.get(host, host), port, needs_admin)
        threading.Thread(target=self._welcome, args=welcome, daemon=True).start()
        with WorkerProcess():
            serve_web(host, port, workers)
        self.stdout.write("myFreddy has stopped.")

    def _welcome(self, host: str, port: int, needs_admin: bool) -> None:
        while not _answers(host, port):
            time.sleep(0.1)
        local = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
        public = f" for {settings.SITE_URL}/" if settings.SITE_URL else ""
        lines = [f"myFreddy is at {local}{public}", f"Its data is in {settings.DATA_FOLDER}"]
        if needs_admin:
            lines += [
                "To become the admin, open this link within a day, and show it to nobody:",
                f"  {settings.SITE_URL or local.removesuffix('/')}{setup_path()}",
                "Or run `myfreddy createsuperuser` in another terminal, then open /admin/.",
            ]
        # In one piece, so that no log line comes between and no reader sees half of it.
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _free_host_and_port(host: str, port: int) -> tuple[str, int]:
    """The server shares its port among its processes, so it would not notice another there."""
    if not 0 <= port <= 65535:
        raise CommandError("--port must be between 0 and 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            bound_host, bound_port = probe.getsockname()[:2]
    except OSError as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}") from error
    except TypeError as error:
        raise CommandError(f"--host: {host[:60]!a} is not a name or an address.") from error
    return bound_host, bound_port


def _answers(host: str, port: int) -> bool:
    with suppress(OSError, HTTPException):
        probe = HTTPConnection(host, port, timeout=60)
        probe.request("HEAD", "/", headers={"Host": "localhost", "Connection": "close"})
        probe.getresponse()
        return True
    return False
