"""Slow work, declared with `@job` in an app's `jobs.py` and run by the worker.

A job may run twice, because one that was abandoned by a dead worker is taken up again.
"""

import hashlib
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from runtime.queries import execute

TAKEOVER_SECONDS = 15

registry: dict[str, "Job"] = {}


@dataclass(frozen=True)
class Job:
    function: Callable[..., object]
    lane: str
    every: float | None
    when: Callable[[], bool] | None
    attempts: int
    on_failure: Callable[..., object] | None

    @property
    def name(self) -> str:
        return f"{self.function.__module__}.{self.function.__name__}"

    def __call__(self, *arguments: Any) -> None:
        self.function(*arguments)

    def key(self, arguments: str = "[]") -> str:
        return hashlib.sha256(f"{self.name}{arguments}".encode()).hexdigest()

    def later(self, *arguments: Any, delay: float = 0) -> None:
        """Queue a call as part of the current transaction. Equal waiting calls run once."""
        encoded = json.dumps(arguments)
        execute(
            "INSERT INTO runtime_queuedjob AS job "
            "(key, name, arguments, due_at, delay, leased_until, requests, attempts, error) "
            "VALUES (%s, %s, %s, %s, %s, 0, 1, 0, '') ON CONFLICT (key) DO UPDATE SET "
            "requests = job.requests + 1, attempts = 0, delay = "
            "CASE WHEN job.due_at < excluded.due_at THEN job.delay ELSE excluded.delay END, "
            "due_at = "
            "CASE WHEN job.due_at < excluded.due_at THEN job.due_at ELSE excluded.due_at END",
            [self.key(encoded), self.name, encoded, time.time() + delay, delay],
        )

    def ensure(self, *arguments: Any) -> Callable[[], None]:
        """Return a call to make once the transaction has committed.

        It is queued too, so the worker finishes it if this process is killed.
        """
        self.later(*arguments, delay=TAKEOVER_SECONDS)
        return partial(self, *arguments)


def job(
    *,
    lane: str = "quick",
    every: float | None = None,
    when: Callable[[], bool] | None = None,
    attempts: int = 3,
    on_failure: Callable[..., object] | None = None,
) -> Callable[[Callable[..., object]], Job]:
    """Declare a job. Each lane has its own thread, so a long job holds up only its own lane.

    With `every`, the job also runs by itself that many seconds apart, on one host at a time.
    A run writes to the disk, so a frequent job also needs `when`, which only reads and says whether
    there is work. While there is none, the job runs only every 45 minutes.
    `on_failure` receives the job's arguments after the last attempt has failed or been killed.
    """

    def register(function: Callable[..., object]) -> Job:
        declared = Job(function, lane, every, when, attempts, on_failure)
        registry[declared.name] = declared
        return declared

    return register
