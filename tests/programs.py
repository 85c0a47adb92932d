"""PostgreSQL, PgBouncer, SeaweedFS and nginx, each started on loopback when a test needs it."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import uuid
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.servers import wait_for


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, debian)])
    return shutil.which(name, path=path) or pytest.skip(f"`{name}` is not on the PATH.")


def free_ports(count):
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [taken.getsockname()[1] for taken in sockets]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, folder):
    with (folder / "output.log").open("a") as log:
        process = subprocess.Popen(
            list(map(str, command)), cwd=folder, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Cluster:
    """A PostgreSQL that a test may crash."""

    def __enter__(self):
        self._pg_ctl = Path(program("pg_ctl")).resolve()
        # PostgreSQL refuses to run as root, and nobody else can enter pytest's folders.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="myfreddy-postgresql-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        [self._port] = free_ports(1)
        self._control("initdb", "-o", "--auth=trust -U postgres -E UTF8 --no-locale --no-sync")
        self.start()
        return self

    def __exit__(self, *exception):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        # Without fsync, a commit still outlives PostgreSQL's processes, which is what is tested.
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -c fsync=off"
        self._control("start", "-l", self._folder / "log", "-o", options)

    def crash(self):
        self._control("stop", "-m", "immediate")

    def new_database(self, *options):
        name = f"site_{uuid.uuid4().hex}"
        server = ["-h", "127.0.0.1", "-p", str(self._port), "-U", "postgres"]
        subprocess.run([self._pg_ctl.with_name("createdb"), *server, *options, name], check=True)
        return f"postgres://postgres@127.0.0.1:{self._port}/{name}"

    def _control(self, *arguments):
        command = [self._pg_ctl, "--silent", "-D", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True)


@contextmanager
def pgbouncer(folder, database_url):
    """Yields a URL for the same database through a small pool in transaction mode."""
    [port], server = free_ports(1), urlsplit(database_url)
    settings = {
        "listen_addr": "127.0.0.1",
        "listen_port": port,
        "unix_socket_dir": "",
        "auth_type": "any",
        "pool_mode": "transaction",
        "default_pool_size": 4,
        # Whatever a client leaves in a session is wiped, so relying on it fails every time.
        "server_reset_query_always": 1,
    }
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={server.hostname} port={server.port} user={server.username}\n"
        "[pgbouncer]\n" + "".join(f"{name} = {value}\n" for name, value in settings.items())
    )
    user = ["--user", "nobody"] if os.geteuid() == 0 else []
    with running([program("pgbouncer"), *user, "pgbouncer.ini"], folder) as process:
        _wait_until_open(process, folder, port)
        yield server._replace(netloc=f"{server.username}@127.0.0.1:{port}").geturl()


@contextmanager
def seaweedfs(folder):
    """Yields the settings of a site that keeps its uploads in an empty bucket."""
    parts = ["master", "volume", "filer", "s3"]
    names = [f"{part}.{port}" for part in parts for port in ("port", "port.grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    credentials = [{"accessKey": "freddy", "secretKey": "tangerine"}]
    identity = {"name": "site", "credentials": credentials, "actions": ["Admin", "Read", "Write"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    command = [
        program("weed"), "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1",
        "-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-master.peers=none",
        "-volume.max=32", "-volume.minFreeSpace=0", "-filer.localSocket=filer.sock",
        "-s3", "-s3.config=s3.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock",
        *[f"-{name}={port}" for name, port in ports.items()],
    ]  # fmt: skip
    endpoint = f"http://127.0.0.1:{ports['s3.port']}"
    client = boto3.client(
        "s3",
        endpoint_url=endpoint,
        aws_access_key_id="freddy",
        aws_secret_access_key="tangerine",
        config=Config(proxies={}, retries={"total_max_attempts": 1}),
    )

    def has_bucket():
        assert process.poll() is None, (folder / "output.log").read_text()
        with suppress(BotoCoreError, ClientError):
            return client.create_bucket(Bucket="uploads")

    with running(command, folder) as process:
        wait_for(has_bucket)
        yield {
            "MYFREDDY_S3_ENDPOINT": endpoint,
            "MYFREDDY_S3_BUCKET": "uploads",
            "MYFREDDY_S3_ACCESS_KEY": "freddy",
            "MYFREDDY_S3_SECRET_KEY": "tangerine",
        }


@contextmanager
def nginx(folder, servers, port):
    """Runs these `server` blocks, and waits until the port is open."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {folders} {servers} }}"
    )
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with running(command, folder) as process:
        _wait_until_open(process, folder, port)
        yield


def _wait_until_open(process, folder, port):
    def is_open():
        assert process.poll() is None, (folder / "output.log").read_text()
        return listens(port)

    wait_for(is_open)
