"""Real `myfreddy` processes on loopback, each site with its own folder and database."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
import uuid
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg2
import requests

CHECKOUT = Path(__file__).resolve().parents[1]
POSTGRES_URL = os.environ.get("DATABASE_URL", "")
PATIENCE_SECONDS = 180


class Site:
    def __init__(self, folder, database_url="", program=(sys.executable, "-m", "myfreddy"), **more):
        self.folder = Path(folder)
        self.database_url = database_url
        self.program = program
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "myfreddy.settings",
            "MYFREDDY_DATA": str(folder),
            "DATABASE_URL": database_url,
            **more,
        }

    def run(self, *arguments, check=True):
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    @contextmanager
    def copied_to(self, folder, **more):
        """Yields a site with the same files and rows. This one must not be running."""
        shutil.copytree(self.folder, folder)
        with new_database(copy_of=self.database_url) as database_url:
            yield Site(folder, database_url, **more)

    @contextmanager
    def serving(self, *arguments):
        """Yields the address. `self.process` leads a process group, and logs to `self.log`."""
        self.log = self.folder.with_suffix(".log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", "--port", "0", "--workers", "1", *arguments],
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            yield wait_for(self._address)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _address(self):
        assert self.process.poll() is None, self.log.read_text()
        found = re.search(r"is at (http://\S+)/", self.log.read_text())
        return found and found[1]


class Voter(requests.Session):
    """A visitor who uses the API."""

    def __init__(self, address):
        super().__init__()
        self.trust_env = False
        self.address = address
        self.get(f"{address}/api/subjects").raise_for_status()

    def api(self, path, **parameters):
        response = self.get(f"{self.address}/api/{path}", params=parameters)
        response.raise_for_status()
        return response.json()

    def vote(self, item_id, value):
        return self.post(
            f"{self.address}/api/votes",
            json={"item": item_id, "value": value},
            headers={"X-CSRFToken": self.cookies["csrftoken"]},
        )


@contextmanager
def new_database(copy_of=""):
    """A `DATABASE_URL` of the kind that this test run uses: empty for SQLite."""
    if not POSTGRES_URL:
        yield ""
        return
    name = f"myfreddy_test_{uuid.uuid4().hex}"
    _administer(f"CREATE DATABASE {name} TEMPLATE {urlsplit(copy_of).path[1:] or 'DEFAULT'}")
    try:
        yield urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()
    finally:
        _administer(f"DROP DATABASE {name} WITH (FORCE)")


def wait_for(outcome):
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (result := outcome()):
        assert time.monotonic() < give_up_at, f"Waited in vain for {outcome}"
        time.sleep(0.05)
    return result


def _administer(statement):
    with closing(psycopg2.connect(POSTGRES_URL, dbname="postgres")) as connection:
        connection.autocommit = True
        connection.cursor().execute(statement)
