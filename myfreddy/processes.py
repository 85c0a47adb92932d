"""The processes that `serve` runs: web servers and one worker, each restarted if it dies."""

import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from types import FrameType
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces, PyRuntimes
from granian.log import LogLevels

from myfreddy.rsgi import as_rsgi
from runtime.startup import loading_modules

# They start when needed, and each may hold a database connection. `concurrency_limit` says why so
# many.
THREADS_PER_PROCESS = 16
CONNECTIONS_PER_PROCESS = 1024
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
STOP_SECONDS = 10
RESTART_SECONDS = 1

logger = logging.getLogger(__name__)


class WorkerProcess:
    """Keeps `myfreddy worker` running for as long as the block lasts."""

    def __enter__(self) -> None:
        self._stopping = threading.Event()
        self._process = self._start()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._watcher.join()
        self._process.terminate()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()

    def _start(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", "myfreddy", "worker", "--until-input-closes"]
        return subprocess.Popen(command, stdin=subprocess.PIPE)

    def _watch(self) -> None:
        while not self._stopping.wait(RESTART_SECONDS):
            if (code := self._process.poll()) is not None:
                logger.error("The worker stopped with code %s; starting another", code)
                self._process = self._start()


def serve_web(host: str, port: int, processes: int) -> None:
    """Serve until SIGTERM or Ctrl-C, and then finish the requests in hand."""
    # A forked child would inherit the parent's threads' locks and its pipe to the worker.
    multiprocessing.set_start_method("spawn", force=True)
    stopping = threading.Event()
    while True:
        server = _web_server(host, port, processes)
        server.on_startup(lambda: _note_stop_signals(stopping))
        try:
            server.serve(target_loader=_load_application, wrap_loader=False)
            return
        except SystemExit:  # Granian gives up if a process dies within seconds of its restart.
            if stopping.wait(RESTART_SECONDS):
                return
            logger.error("The web processes keep stopping; starting them again")


def _web_server(host: str, port: int, processes: int) -> Any:
    return Granian(
        "myfreddy.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.RSGI,
        py_runtime=PyRuntimes.threading,
        http=HTTPModes.http1,
        websockets=False,
        workers=processes,
        blocking_threads=THREADS_PER_PROCESS,
        backpressure=CONNECTIONS_PER_PROCESS,
        respawn_failed_workers=True,
        workers_kill_timeout=STOP_SECONDS,
        log_level=LogLevels.error,
    )


def _note_stop_signals(stopping: threading.Event) -> None:
    """Set `stopping` on the signals that Granian has just begun to handle."""
    handlers: dict[int, Any] = {number: signal.getsignal(number) for number in STOP_SIGNALS}

    def note(number: int, frame: FrameType | None) -> None:
        stopping.set()
        handlers[number](number, frame)

    for number in handlers:
        signal.signal(number, note)


def _load_application() -> Any:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with loading_modules():
        from myfreddy.wsgi import application

    return as_rsgi(application)


def _exit_with_parent() -> None:
    """An orphan would keep the port, and go on serving old code beside the next `serve`."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
