"""What `serve` becomes once the site is ready: a small process that keeps the others running.

Starting afresh gives back the 100 MB that the apps and their libraries took.
"""

import logging.config
import os
import sys
import threading
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException

from django.conf import settings

from myfreddy.cli import escape_what_cannot_be_shown
from myfreddy.processes import WorkerProcess, serve_web

LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Not an argument, which other users could read: it may hold the set-up link.
WELCOME_VARIABLE = "SUPERVISOR_WELCOME"


def become_supervisor(host: str, port: int, workers: int, welcome: str) -> None:
    """`welcome` is printed when the site answers."""
    # The processes import from where this one does. Without -P, the current folder would be first.
    os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)
    # Python runs one thread at a time, and glibc would keep freed memory apart for each.
    os.environ.setdefault("MALLOC_ARENA_MAX", "2")
    if os.name == "nt":  # There, `exec` would leave the console.
        supervise(host, port, workers, welcome)
        return
    sys.stdout.flush()
    command = [sys.executable, "-P", "-m", __name__, host, str(port), str(workers)]
    os.execve(sys.executable, command, os.environ | {WELCOME_VARIABLE: welcome})


def supervise(host: str, port: int, workers: int, welcome: str) -> None:
    arguments = (LOOPBACK_FOR.get(host, host), port, welcome)
    threading.Thread(target=_print_when_up, args=arguments, daemon=True).start()
    with WorkerProcess():
        serve_web(host, port, workers)
    print("myFreddy has stopped.")


def _print_when_up(host: str, port: int, text: str) -> None:
    while not _answers(host, port):
        time.sleep(0.1)
    # In one piece, so that no log line comes between and no reader sees half of it.
    print(f"{text}\n", end="", flush=True)


def _answers(host: str, port: int) -> bool:
    with suppress(OSError, HTTPException):
        probe = HTTPConnection(host, port, timeout=60)
        probe.request("HEAD", "/", headers={"Host": "localhost", "Connection": "close"})
        probe.getresponse()
        return True
    return False


if __name__ == "__main__":
    escape_what_cannot_be_shown()
    logging.config.dictConfig(settings.LOGGING)
    with suppress(KeyboardInterrupt):
        supervise(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), os.environ.pop(WELCOME_VARIABLE))
