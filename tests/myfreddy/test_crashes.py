"""Real processes are killed, and starved, while people vote and upload."""

import os
import resource
import signal
import subprocess
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest

from tests.content.media.samples import sound
from tests.myfreddy import inside
from tests.myfreddy.inside import ask
from tests.myfreddy.traffic import Traffic, health, noise, sign_in, upload
from tests.servers import Voter, wait_for

WEB, WORKER = "--multiprocessing-fork", "worker"
# Retraining that stops for good with half of the new model written, and says so.
STALLED_RETRAINING = """
import time
from runtime import parts
from voting.taste import training

def stall(rows, **options):
    yield rows[:1]
    print("stalled", flush=True)
    time.sleep(600)

parts.paced = stall
training.retrain()
"""


def processes(site):
    leader = psutil.Process(site.process.pid)
    return [leader, *leader.children()]


def child(site, role, other_than=None):
    def find():
        assert site.process.poll() is None, site.log.read_text()
        with suppress(psutil.NoSuchProcess):
            found = [process for process in processes(site) if role in process.cmdline()]
            return next((process for process in found if process != other_than), None)

    return wait_for(find)


@pytest.mark.slow
def test_killing_any_process_or_all_of_them_loses_nothing(copy):
    retraining = [*copy.program, "shell", "-v0", "-c", STALLED_RETRAINING]
    with copy.serving() as address, Traffic(address) as traffic:
        traffic.wait_until_served()
        for role in (WEB, WORKER):
            killed = None
            for _ in range(3):  # The later ones die as soon as they start.
                killed = child(copy, role, other_than=killed)
                killed.kill()
            child(copy, role, other_than=killed)
            traffic.wait_until_served()

        with subprocess.Popen(retraining, env=copy.environment, stdout=subprocess.PIPE) as trainer:
            stalled = trainer.stdout.readline()
            trainer.kill()
        assert stalled == b"stalled\n"
        os.killpg(copy.process.pid, signal.SIGKILL)
        wait_for(lambda: health(address) is None)

        with copy.serving("--port", str(urlsplit(address).port)):
            traffic.wait_until_served()
            wait_for(lambda: ask(copy, inside.audit)["trained"])
            assert Voter(address).api("predictions", item=1)["results"]
            assert health(address) == 200
    traffic.assert_kept(ask(copy, inside.audit))


def assert_apologises(reply):
    assert reply.status_code == 503
    assert "try again in a moment" in reply.text
    assert reply.headers["Retry-After"]


@pytest.mark.slow
def test_the_site_outlives_a_crash_of_postgresql(new_copy, cluster):
    site = new_copy(cluster.new_database())
    with site.serving() as address, Traffic(address) as traffic:
        visitor = Voter(address)
        traffic.wait_until_served()
        wait_for(lambda: health(address) == 200)
        before = processes(site)
        cluster.crash()
        try:
            wait_for(lambda: traffic.statuses[503] > 10)
            assert_apologises(visitor.get(f"{address}/i/1/"))
            assert_apologises(visitor.vote(1, 5))
            assert visitor.get(f"{address}/health").json()["database"] == "unavailable"
        finally:
            cluster.start()
        traffic.wait_until_served()
        assert_converts(sign_in(Voter(address)))
        assert processes(site) == before
    traffic.assert_kept(ask(site, inside.audit))
    log = site.log.read_text()
    assert "Service Unavailable" in log
    assert "Traceback" not in log


def assert_converts(member):
    assert upload(member, "A tone", sound()).status_code == 302
    wait_for(lambda: member.api("search", q="tone")["results"])


def limit_files(site, size):
    for process in processes(site):
        process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.slow
def test_the_site_outlives_a_disk_that_refuses_writes(new_copy):
    site = new_copy()
    with site.serving() as address, Traffic(address) as traffic:
        member = sign_in(Voter(address))
        traffic.wait_until_served()
        limit_files(site, 0)
        wait_for(lambda: traffic.statuses[503] > 10)
        assert_apologises(member.vote(1, 5))
        assert upload(member, "Refused", noise()).status_code == 503
        assert member.get(f"{address}/i/1/").status_code == 200

        limit_files(site, resource.RLIM_INFINITY)
        traffic.wait_until_served()
        assert_converts(member)
    audit = ask(site, inside.audit)
    traffic.assert_kept(audit)
    assert "Refused" not in audit["titles"]


def test_sigterm_finishes_the_request_in_hand_and_leaves_no_process(copy):
    with copy.serving() as address:
        member = sign_in(Voter(address))
        wait_for(lambda: health(address) == 200)
        everyone = processes(copy)
        form = f"csrfmiddlewaretoken={member.cookies['csrftoken']}&value=7".encode()

        class SlowForm:
            len = len(form)

            def __iter__(self):
                yield form[:10]
                assert health(address) == 200
                copy.process.terminate()
                yield form[10:]

        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        reply = member.post(
            f"{address}/i/1/vote/", SlowForm(), headers=headers, allow_redirects=False
        )
        assert reply.status_code == 303
        assert copy.process.wait() == 0
        wait_for(lambda: not any(map(is_alive, everyone)))
    log = copy.log.read_text()
    assert "The worker has stopped" in log
    assert log.endswith("myFreddy has stopped.\n")


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
