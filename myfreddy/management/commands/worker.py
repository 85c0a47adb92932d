import os
import signal
import sys
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from runtime.commands import SiteCommand
from runtime.heartbeats import refuse_another_key
from runtime.worker import Worker


class Command(SiteCommand):
    help = "Run background jobs without serving pages. `serve` already runs one worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        # `serve` holds the other end of the pipe, so its worker stops even if it is killed.
        parser.add_argument("--until-input-closes", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, until_input_closes: bool, **options: Any) -> None:
        refuse_another_key()
        stop = threading.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: stop.set())

        def stop_when_input_closes() -> None:
            os.read(sys.stdin.fileno(), 1)
            stop.set()

        if until_input_closes:
            threading.Thread(target=stop_when_input_closes, daemon=True).start()
        Worker().serve(stop)
