import errno
import time

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from runtime import jobs, schedule, worker
from runtime.limits import DAY, HOUR
from runtime.models import QueuedJob
from runtime.worker import Worker
from tests.cast import at_once, make_item


@pytest.fixture
def declare(monkeypatch):
    """Declares jobs in a registry of the test's own."""
    Worker()
    registry = {}
    monkeypatch.setattr(jobs, "registry", registry)
    monkeypatch.setattr(worker, "registry", registry)
    monkeypatch.setattr(schedule, "registry", registry)
    monkeypatch.setattr(worker, "FIRST_RETRY_SECONDS", 0)
    monkeypatch.setattr(worker, "close_old_connections", lambda: None)
    return jobs.job


def work():
    while Worker().run_one(jobs.registry):
        pass


def test_equal_waiting_calls_run_once_and_delayed_ones_wait(db, declare):
    ran = []
    note = declare()(lambda number: ran.append(number))
    for number in (1, 1, 2):
        note.later(number)
    note.later(3, delay=60)
    work()
    assert ran == [1, 2]


def test_a_job_is_queued_only_if_its_transaction_commits(db, declare):
    with transaction.atomic():
        declare()(lambda: None).later()
        transaction.set_rollback(True)
    assert not QueuedJob.objects.exists()


def test_a_job_asked_for_while_it_runs_runs_again(db, declare):
    runs = []

    @declare()
    def impatient():
        runs.append(1)
        if len(runs) == 1:
            impatient.later()

    impatient.later()
    work()
    assert len(runs) == 2
    assert not QueuedJob.objects.exists()


def test_a_request_during_a_jobs_last_failing_attempt_is_not_lost(db, declare):
    runs = []

    @declare(attempts=1)
    def unlucky():
        runs.append(1)
        if len(runs) == 1:
            unlucky.later()
            raise ValueError("no luck")

    unlucky.later()
    work()
    assert len(runs) == 2
    assert not QueuedJob.objects.exists()


def test_a_failing_job_is_retried_and_then_fails_visibly(db, declare):
    tries, failures = [], []

    @declare(on_failure=failures.append)
    def doomed(number):
        tries.append(number)
        raise ValueError("no luck")

    doomed.later(7)
    work()
    assert (tries, failures) == ([7, 7, 7], [7])
    assert "no luck" in QueuedJob.objects.get(due_at=None).error


@pytest.mark.parametrize(("deaths", "outcome"), [(1, "ran"), (3, "failed")])
def test_a_dead_workers_job_is_taken_up_when_its_lease_ends(db, declare, deaths, outcome):
    events = []
    declare(on_failure=lambda: events.append("failed"))(lambda: events.append("ran")).later()
    QueuedJob.objects.update(attempts=deaths, leased_until=time.time() + 60)
    work()
    assert events == []
    QueuedJob.objects.update(leased_until=time.time() - 1)
    work()
    assert events == [outcome]


def test_several_workers_run_a_periodic_job_once(transactional_db, declare):
    runs = []
    declare(every=3600)(lambda: runs.append(1))

    def host():
        Worker().schedule_periodic_jobs()
        work()

    at_once(host, host, host, host)
    assert len(runs) == 1
    assert QueuedJob.objects.get().due_at > time.time() + 3500


def test_an_outage_costs_a_job_no_attempt(db, declare, monkeypatch):
    monkeypatch.setattr(worker, "OUTAGE_RETRY_SECONDS", 0)
    runs = []

    @declare(attempts=1)
    def convert():
        runs.append(1)
        if len(runs) < 5:
            raise ValueError from OSError(errno.ENOSPC, "No space left on device")

    convert.later()
    work()
    assert len(runs) == 5
    assert not QueuedJob.objects.exists()


def test_a_frequent_job_with_nothing_to_do_writes_nothing(db, declare):
    runs, work_to_do = [], []
    declare(every=1e-9, when=lambda: bool(work_to_do))(lambda: runs.append(work_to_do.clear()))
    Worker().schedule_periodic_jobs()
    work()
    with CaptureQueriesContext(connection) as queries:
        work()
    assert len(runs) == 1
    assert all(query["sql"].startswith("SELECT") for query in queries)

    work_to_do.append(1)
    work()
    assert len(runs) == 2
    QueuedJob.objects.update(due_at=time.time() - worker.LONGEST_REST_SECONDS - 1)
    work()
    assert len(runs) == 3


def test_an_idle_site_gives_its_frequent_jobs_no_work(jokes):
    """Each run costs the disk some 20 kB, so give a frequent job a `when`."""
    make_item(jokes)
    idle = Worker()
    idle.schedule_periodic_jobs()
    idle.drain()
    frequent = [job for job in jobs.registry.values() if job.every and job.every < 300]
    for job in frequent:  # Some have left work for others.
        job()
    assert [job.name for job in frequent if not job.when or job.when()] == []


@pytest.mark.parametrize("jump", [3 * HOUR, 30 * DAY])
def test_jobs_resume_when_a_clock_that_was_ahead_is_corrected(db, declare, monkeypatch, jump):
    runs = []

    @declare(every=HOUR)
    def hourly():
        runs.append("hourly")

    @declare()
    def once(name):
        runs.append(name)

    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda real=time.time: real() + jump)
        Worker().schedule_periodic_jobs()
        work()
        once.later("now")
        once.later("in two hours", delay=2 * HOUR)
        cache.set("ranking", "stale", 60)
    assert schedule.overdue_jobs() == [hourly.name]

    schedule.recover_from_clock_jump()
    work()
    assert sorted(runs) == ["hourly", "hourly", "now"]
    assert QueuedJob.objects.get(name=once.name).due_at == pytest.approx(time.time() + 7200, abs=60)
    assert (schedule.overdue_jobs(), cache.get("ranking")) == ([], None)


def test_a_long_delay_is_not_taken_for_a_clock_jump(db, declare):
    declare()(lambda: None).later(delay=30 * DAY)
    schedule.recover_from_clock_jump()
    assert QueuedJob.objects.get().due_at > time.time() + 29 * DAY
