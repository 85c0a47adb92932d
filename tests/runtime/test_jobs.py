import errno
import time

import pytest
from django.db import transaction

from runtime import jobs, worker
from runtime.models import QueuedJob
from runtime.worker import Worker
from tests.cast import at_once


@pytest.fixture
def declare(monkeypatch):
    """Declares jobs in a registry of the test's own."""
    Worker()
    registry = {}
    monkeypatch.setattr(jobs, "registry", registry)
    monkeypatch.setattr(worker, "registry", registry)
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
