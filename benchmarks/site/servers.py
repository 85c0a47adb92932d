"""Running servers, and the processor time that they use. Needs Linux."""

import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from math import inf

import psutil
import psycopg2

from myfreddy.processes import THREADS_PER_PROCESS
from tests.servers import Site, wait_for

# A site is idle when it uses under this much CPU time in this many seconds.
IDLE_CPU, IDLE_SECONDS = 1, 10


@dataclass
class Server:
    site: Site
    port: int
    parent: psutil.Process

    @property
    def processes(self) -> list[psutil.Process]:
        return [self.parent, *self.parent.children(recursive=True)]

    @property
    def web_processes(self) -> list[psutil.Process]:
        return [child for child in self.parent.children(recursive=True) if _listens(child)]

    def cpu_per_call(self, call: Callable[[], object], calls: int) -> float:
        """Milliseconds in the web processes and, with PostgreSQL, in their database backends."""
        web = self.web_processes
        pids = [process.pid for process in web] + self._backends(web)
        before = [_cpu_seconds(pid) for pid in pids]
        for _ in range(calls):
            call()
        used = [_cpu_seconds(pid) - start for pid, start in zip(pids, before, strict=True)]
        return 1000 * sum(max(seconds, 0) for seconds in used) / calls

    def megabytes(self) -> float:
        """Each process's own memory, and each shared library once."""
        own, files = 0, Counter[str]()
        for process in self.processes:
            with suppress(psutil.Error, OSError):
                for part in process.memory_maps():
                    own += part.anonymous
                    files[part.path] = max(files[part.path], part.rss - part.anonymous)
        return (own + files.total()) / 2**20

    def wait_until_idle(self) -> None:
        """A new site's worker first files, converts and indexes what it finds."""
        before = -inf
        while abs((now := sum(_cpu_seconds(p.pid) for p in self.processes)) - before) > IDLE_CPU:
            before = now
            time.sleep(IDLE_SECONDS)

    def _backends(self, web: list[psutil.Process]) -> list[int]:
        if not (url := self.site.environment["DATABASE_URL"]):
            return []
        ports = [link.laddr.port for process in web for link in process.net_connections()]
        with closing(psycopg2.connect(url)) as connection, connection.cursor() as cursor:
            cursor.execute("SELECT pid FROM pg_stat_activity WHERE client_port = ANY(%s)", [ports])
            return [pid for (pid,) in cursor]


@contextmanager
def running(site: Site, workers: int = 1) -> Iterator[Server]:
    with site.serving("--workers", str(workers)) as address:
        yield Server(site, int(address.rsplit(":", 1)[1]), psutil.Process(site.process.pid))


@contextmanager
def running_baseline(site: Site) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--interface wsgi --http 1 --no-log --blocking-threads {THREADS_PER_PROCESS}".split()
    target = ["--port", str(port), "benchmarks.site.baseline.wsgi:application"]
    command = [sys.executable, "-m", "granian", *options, *target]
    with subprocess.Popen(command, env=site.environment) as process:
        try:
            server = Server(site, port, psutil.Process(process.pid))
            wait_for(lambda: server.web_processes)
            yield server
        finally:
            process.terminate()


def _listens(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return any(link.status == psutil.CONN_LISTEN for link in process.net_connections())
    return False


def _cpu_seconds(pid: int) -> float:
    """Linux's clock for another process, which counts nanoseconds where /proc counts ticks."""
    with suppress(OSError):
        return time.clock_gettime(~pid << 3 | 2)
    return 0
