"""Runs queued jobs. Any number of workers may share the queue: each job is leased to one."""

import logging
import threading
import time
from collections.abc import Callable, Collection

from django.db import DatabaseError, InterfaceError, close_old_connections, transaction
from django.db.models import F, QuerySet
from django.utils.module_loading import autodiscover_modules

from runtime import heartbeats, schedule
from runtime.jobs import Job, registry
from runtime.memory import returning_memory
from runtime.models import QueuedJob
from runtime.outages import is_outage

LEASE_SECONDS = 20
IDLE_SECONDS = 0.5
FIRST_RETRY_SECONDS = 5
OUTAGE_RETRY_SECONDS = 15
SLOW_SECONDS = 1
# Well under the hour after which `runtime.schedule` calls a job overdue.
LONGEST_REST_SECONDS = 2700
# More than a lane has resting jobs, which stay at the front of the queue.
CANDIDATES = 20

logger = logging.getLogger(__name__)


class Worker:
    def __init__(self) -> None:
        autodiscover_modules("jobs")
        self._running: set[int] = set()
        # When a job that had no work is next asked, by the monotonic clock.
        self._resting_until: dict[str, float] = {}

    def serve(self, stop: threading.Event) -> None:
        """Work until `stop` is set. Unfinished jobs are then handed back at once."""
        self.schedule_periodic_jobs()
        heartbeats.beat()
        beaten_at = time.monotonic()
        logger.info("The worker has started")
        for lane in {job.lane for job in registry.values()}:
            threading.Thread(target=self._serve_lane, args=(lane, stop), daemon=True).start()
        while not stop.wait(LEASE_SECONDS / 4):
            try:
                self._leases().update(leased_until=time.time() + LEASE_SECONDS)
                if time.monotonic() - beaten_at >= heartbeats.BEAT_SECONDS:
                    heartbeats.beat()
                    beaten_at = time.monotonic()
                    schedule.recover_from_clock_jump()
            except (DatabaseError, InterfaceError) as error:
                _wait_for_database(error)
        self._leases().update(leased_until=0, attempts=0)
        heartbeats.sign_off()
        logger.info("The worker has stopped")

    def drain(self) -> None:
        """Run every job that is due, in this thread, and let its errors through."""
        while queued := self._claim(registry):
            registry[queued.name](*queued.arguments)
            _finish(queued)

    def schedule_periodic_jobs(self) -> None:
        schedule.add_periodic_jobs()
        schedule.recover_from_clock_jump()

    def run_one(self, names: Collection[str]) -> bool:
        queued = self._claim(names, self._has_work)
        if queued is None:
            return False
        self._running.add(queued.pk)
        try:
            with returning_memory():
                _attempt(registry[queued.name], queued)
        finally:
            self._running.discard(queued.pk)
        return True

    def _leases(self) -> QuerySet[QueuedJob]:
        return QueuedJob.objects.filter(pk__in=list(self._running), leased_until__gt=0)

    def _serve_lane(self, lane: str, stop: threading.Event) -> None:
        names = [job.name for job in registry.values() if job.lane == lane]
        while not stop.is_set():
            try:
                if self.run_one(names):
                    continue
            except (DatabaseError, InterfaceError) as error:
                _wait_for_database(error)
            except Exception:
                logger.exception("The %s lane could not close a job", lane)
            stop.wait(IDLE_SECONDS)

    def _has_work(self, queued: QueuedJob) -> bool:
        job = registry[queued.name]
        has_rested = (queued.due_at or 0) < time.time() - LONGEST_REST_SECONDS
        if not job.when or queued.requests or queued.attempts or has_rested:
            return True
        if time.monotonic() < self._resting_until.get(job.name, 0):
            return False
        self._resting_until[job.name] = time.monotonic() + (job.every or 0)
        try:
            return job.when()
        except Exception:
            logger.exception("%s could not tell whether it has work", job.name)
            close_old_connections()
            return True

    def _claim(
        self, names: Collection[str], wanted: Callable[[QueuedJob], bool] = bool
    ) -> QueuedJob | None:
        waiting = _free().filter(name__in=list(names)).order_by("due_at").defer("arguments")
        for queued in filter(wanted, waiting[:CANDIDATES]):
            lease = {"leased_until": time.time() + LEASE_SECONDS, "attempts": F("attempts") + 1}
            if _free().filter(pk=queued.pk).update(**lease):
                return QueuedJob.objects.filter(pk=queued.pk).first()
        return None


def _free() -> QuerySet[QueuedJob]:
    now = time.time()
    return QueuedJob.objects.filter(due_at__lte=now, leased_until__lt=now)


def _attempt(job: Job, queued: QueuedJob) -> None:
    if queued.attempts > job.attempts:
        _fail(job, queued, "The worker died while running it.")
        return
    started = time.monotonic()
    try:
        job(*queued.arguments)
    except Exception as error:
        logger.exception("%s failed on attempt %d", job.name, queued.attempts)
        close_old_connections()
        if is_outage(error):
            _postpone(queued, repr(error))
        else:
            _fail(job, queued, repr(error))
    else:
        _finish(queued)
        if (seconds := time.monotonic() - started) > SLOW_SECONDS:
            logger.info("%s took %.1f s", job.name, seconds)


@transaction.atomic
def _finish(queued: QueuedJob) -> None:
    job = registry[queued.name]
    row = QueuedJob.objects.filter(pk=queued.pk)
    not_asked_for_again = row.filter(requests=queued.requests)
    if job.every and not queued.arguments:
        not_asked_for_again.update(due_at=time.time() + job.every, requests=0)
    else:
        not_asked_for_again.delete()
    row.update(leased_until=0, attempts=0, error="")


def _postpone(queued: QueuedJob, error: str) -> None:
    """Retry later without counting an attempt, so that an outage cannot make a job give up."""
    QueuedJob.objects.filter(pk=queued.pk).update(
        due_at=time.time() + OUTAGE_RETRY_SECONDS,
        leased_until=0,
        attempts=queued.attempts - 1,
        error=error,
    )


def _fail(job: Job, queued: QueuedJob, error: str) -> None:
    row = QueuedJob.objects.filter(pk=queued.pk)
    if queued.attempts < job.attempts:
        delay = FIRST_RETRY_SECONDS * queued.attempts**2
        row.update(due_at=time.time() + delay, delay=delay, leased_until=0, error=error)
        return
    if job.on_failure:
        job.on_failure(*queued.arguments)
    next_round = time.time() + job.every if job.every else None
    # If it was asked for again meanwhile, that request has not had its attempts yet.
    row.filter(requests=queued.requests).update(due_at=next_round)
    row.update(leased_until=0, attempts=0, error=error)


def _wait_for_database(error: Exception) -> None:
    logger.warning("The database is not available", exc_info=error)
    close_old_connections()
