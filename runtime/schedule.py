"""Keeps jobs on time, also when the clock has been wrong."""

import logging
import time

from django.core.cache import cache
from django.db.models import F

from runtime.jobs import Job, registry
from runtime.limits import HOUR, MINUTE
from runtime.models import QueuedJob

# Longer than a lease, and than hosts' clocks should differ.
TOLERANCE_SECONDS = 10 * MINUTE
OVERDUE_SECONDS = HOUR

logger = logging.getLogger(__name__)


def add_periodic_jobs() -> None:
    now, jobs = time.time(), _periodic_jobs()
    rows = [QueuedJob(key=key, name=job.name, due_at=now) for key, job in jobs.items()]
    QueuedJob.objects.bulk_create(rows, ignore_conflicts=True)
    # The time for which the site was stopped does not make them overdue.
    QueuedJob.objects.filter(key__in=jobs, due_at__lt=now).update(due_at=now)


def overdue_jobs() -> list[str]:
    """The names of periodic jobs that should have started long ago, or wait far too long."""
    now = time.time()
    late = QueuedJob.objects.filter(
        key__in=_periodic_jobs(), due_at__lt=now - OVERDUE_SECONDS, leased_until__lt=now
    )
    return sorted(queued.name for queued in [*late, *_periodic_jobs_set_ahead()])


def recover_from_clock_jump() -> None:
    """Bring back the times that were written while the clock was ahead."""
    now, jobs = time.time(), QueuedJob.objects
    horizon = now + TOLERANCE_SECONDS
    periodic = jobs.filter(pk__in=[queued.pk for queued in _periodic_jobs_set_ahead()])
    others = jobs.filter(due_at__gt=horizon).exclude(key__in=_periodic_jobs())
    others = others.filter(due_at__gt=F("delay") + horizon)
    leases = jobs.filter(leased_until__gt=horizon)
    if periodic.exists() or others.exists() or leases.exists():
        logger.warning("The clock has been set back, so jobs are rescheduled")
        cache.clear()  # Its entries would outstay their time by as much.
        periodic.update(due_at=now)
        others.update(due_at=F("delay") + now)
        # A worker that is still running its job renews the lease in time.
        leases.update(leased_until=now + MINUTE)


def _periodic_jobs() -> dict[str, Job]:
    return {job.key(): job for job in registry.values() if job.every}


def _periodic_jobs_set_ahead() -> list[QueuedJob]:
    jobs, horizon = _periodic_jobs(), time.time() + TOLERANCE_SECONDS
    rows = QueuedJob.objects.filter(key__in=jobs, due_at__gt=horizon)
    return [row for row in rows if (row.due_at or 0) > horizon + (jobs[row.key].every or 0)]
