"""Visitors who vote and a member who uploads, and what the site promised them."""

import hashlib
import io
import itertools
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import requests
from PIL import Image

from tests.cast import PASSWORD
from tests.servers import Voter, wait_for

JOKES = range(1, 21)
_numbers = itertools.count()


def noise(side=64):
    pixels = random.Random(next(_numbers)).randbytes(3 * side * side)
    file = io.BytesIO()
    Image.frombytes("RGB", (side, side), pixels).save(file, "PNG")
    return file.getvalue()


def submit(voter, path, files=None, **fields):
    fields["csrfmiddlewaretoken"] = voter.cookies["csrftoken"]
    return voter.post(f"{voter.address}{path}", fields, files=files, allow_redirects=False)


def sign_in(voter):
    assert submit(voter, "/accounts/login/", login="member", password=PASSWORD).status_code == 302
    return voter


def upload(voter, title, content):
    return submit(voter, "/add/", {"file": content}, subject="jokes", title=title, anyway="on")


def health(address):
    with suppress(requests.ConnectionError), requests.Session() as monitor:
        monitor.trust_env = False
        return monitor.get(f"{address}/health").status_code


class Traffic:
    """Carries on through any outage for as long as its block lasts."""

    def __init__(self, address):
        self.address = address
        self.votes, self.titles, self.statuses = [], [], Counter()

    def __enter__(self):
        self._going = True
        self._pool = ThreadPoolExecutor()
        actions = [self._votes(), self._votes(), self._uploads(sign_in(Voter(self.address)))]
        self._people = [self._pool.submit(self._repeat, action) for action in actions]
        return self

    def __exit__(self, *exception):
        self._going = False
        self._pool.shutdown()
        for person in self._people:
            person.result()

    def wait_until_served(self):
        votes, titles = len(self.votes), len(self.titles)
        wait_for(lambda: len(self.votes) > votes + 10 and len(self.titles) > titles + 1)

    def assert_kept(self, audit):
        assert audit["miscounted"] == []
        assert set(self.votes) <= set(map(tuple, audit["votes"]))
        assert set(self.titles) <= set(audit["titles"])
        assert self.statuses.keys() <= {200, 302, 503}

    def _repeat(self, action):
        while self._going:
            with suppress(requests.RequestException):
                self.statuses[action().status_code] += 1
            time.sleep(0.1)

    def _votes(self):
        voter, items = Voter(self.address), itertools.cycle(JOKES)

        def vote():
            item, value = next(items), next(_numbers) % 10 + 1
            if item == JOKES[0]:
                voter.cookies.set("visitor", None)
            reply = voter.vote(item, value)
            if reply.status_code == 200:
                key = hashlib.sha256(voter.cookies["visitor"].encode()).hexdigest()
                self.votes.append((key, item, value))
            return reply

        return vote

    def _uploads(self, member):
        def add():
            time.sleep(0.4)
            title = f"Picture {next(_numbers)}"
            reply = upload(member, title, noise())
            if reply.status_code == 302:
                self.titles.append(title)
            return reply

        return add
