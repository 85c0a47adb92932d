import logging
import time

import pytest
from django.db import OperationalError

from runtime import heartbeats
from runtime.logs import BriefOutages
from runtime.models import Heartbeat, QueuedJob
from runtime.worker import Worker
from tests.cast import client_of


def test_health_needs_a_living_worker_but_a_balancer_does_not(client, db):
    def statuses():
        paths = ("/health", "/health/web")
        return [client.get(path, HTTP_HOST="10.0.0.7").status_code for path in paths]

    assert statuses() == [503, 200]
    heartbeats.beat()
    assert statuses() == [200, 200]
    assert not client.cookies
    Heartbeat.objects.update(time=0)
    assert client.get("/health").json()["worker"] == "silent"


@pytest.mark.parametrize("days", [-1, 30])
def test_health_notices_a_periodic_job_that_does_not_run(client, db, days):
    heartbeats.beat()
    Worker().schedule_periodic_jobs()
    assert client.get("/health").status_code == 200
    QueuedJob.objects.update(due_at=time.time() + days * 86_400)
    reply = client.get("/health")
    assert (reply.status_code, reply.json()["jobs"]) == (503, "overdue")
    assert client.get("/health/web").status_code == 200


def test_a_heartbeat_from_the_future_is_no_sign_of_life(client, db):
    heartbeats.beat()
    Heartbeat.objects.update(time=time.time() + 86_400)
    assert client.get("/health").json()["worker"] == "silent"


def test_health_notices_a_host_with_another_key(client, db, settings):
    heartbeats.beat()
    settings.SECRET_KEY = "another"
    reply = client.get("/health")
    assert (reply.status_code, reply.json()["secret_key"]) == (503, "differs between hosts")


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (KeyError, 500)])
def test_only_an_outage_is_called_one(db, monkeypatch, django_assert_num_queries, error, status):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr("members.middleware.visitor_with_token", fail)
    with django_assert_num_queries(0):
        assert client_of(raise_request_exception=False).get("/").status_code == status


def test_an_outage_is_logged_once_and_briefly_but_a_fault_in_full():
    def record(error):
        return logging.makeLogRecord({"msg": "Failed", "exc_info": (type(error), error, None)})

    brief, outage, fault = (
        BriefOutages(),
        record(OperationalError("no\n server")),
        record(KeyError()),
    )
    assert brief.filter(outage)
    assert (outage.getMessage(), outage.exc_info) == ("Failed (no server)", None)
    assert not brief.filter(record(OperationalError("still none")))
    assert brief.filter(fault)
    assert fault.exc_info
