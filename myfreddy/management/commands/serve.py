import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import CommandError
from django.db import connection

from content.changes import has_ever_had_an_item
from myfreddy.first_admin import has_admin, setup_path
from myfreddy.preparation import collect_static_files, exclusive_lock
from myfreddy.supervisor import LOOPBACK_FOR, become_supervisor
from participation.imports.starter_pack import load_starter_pack
from runtime.commands import SiteCommand
from runtime.heartbeats import refuse_another_key

BYTES_FOR_TWO_WORKERS = 1500 * 2**20


class Command(SiteCommand):
    help = "Run the site and its worker."
    gives_way = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens it to the network")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=default_workers(), help="web processes")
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
        welcome = _welcome(LOOPBACK_FOR.get(host, host), port)
        connection.close()
        become_supervisor(host, port, workers, welcome)


def default_workers() -> int:
    """Two, or one on a machine with one core or little memory."""
    is_small = os.name == "posix" and (
        os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") < BYTES_FOR_TWO_WORKERS
    )
    return 1 if is_small else min(os.cpu_count() or 1, 2)


def _welcome(host: str, port: int) -> str:
    local = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    public = f" for {settings.SITE_URL}/" if settings.SITE_URL else ""
    lines = [f"myFreddy is at {local}{public}", f"Its data is in {settings.DATA_FOLDER}"]
    if not has_admin():
        lines += [
            "To become the admin, open this link within a day, and show it to nobody:",
            f"  {settings.SITE_URL or local.removesuffix('/')}{setup_path()}",
            "Or run `myfreddy createsuperuser` in another terminal, then open /admin/.",
        ]
    return "\n".join(lines)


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
