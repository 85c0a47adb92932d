"""Pacing against a simulated clock, so that nothing depends on this machine's speed."""

import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from runtime import pacing

ROW_SECONDS = 0.0002


class Clock:
    def __init__(self):
        self.worked = self.slept = 0.0

    def thread_time(self):
        return self.worked

    def monotonic(self):
        return self.worked + self.slept

    def sleep(self, seconds):
        self.slept += seconds


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Paces 20,000 rows, and returns each batch's seconds and the pause that came before it."""
    with (
        closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as writer,
        closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as voter,
    ):
        voter.executescript("PRAGMA synchronous = OFF; CREATE TABLE vote (value)")
        monkeypatch.setattr(pacing, "fetch", lambda sql: writer.execute(sql).fetchall())

        def run(vendor="sqlite", *, votes_during=range(0), in_transaction=False):
            clock, rows, written, batches, pauses = Clock(), range(20_000), [], [], []
            database = SimpleNamespace(vendor=vendor, in_atomic_block=in_transaction)
            monkeypatch.setattr(pacing, "time", clock)
            monkeypatch.setattr(pacing, "connection", database)
            for batch in pacing.paced(rows):
                pauses.append(clock.slept - sum(pauses))
                batches.append(len(batch) * ROW_SECONDS)
                clock.worked += batches[-1]
                written += batch
                if batch[0] in votes_during:
                    voter.execute("INSERT INTO vote VALUES (7)")
            assert written == list(rows)
            return batches, pauses[1:]

        yield run


def test_among_voters_on_sqlite_a_batch_takes_5_ms_and_they_get_most_of_the_time(write):
    batches, pauses = write(votes_during=range(20_000))
    assert max(batches) <= 0.0051
    assert sum(pauses) > 2.5 * sum(batches)


def test_on_an_idle_sqlite_batches_grow_to_half_a_second_with_a_gap_after_each(write):
    batches, pauses = write()
    assert 0.4 < max(batches) <= 0.501
    assert 0.001 < min(pauses) <= max(pauses) < 0.01


def test_batches_shrink_as_soon_as_a_voter_comes_and_grow_when_they_have_left(write):
    batches, _ = write(votes_during=range(5000, 10_000))
    short = [position for position, seconds in enumerate(batches) if seconds <= 0.0051]
    first, last = next(position for position in short if position > 10), short[-1]
    assert batches[first - 1] > 0.1
    assert max(batches[last:]) > 0.1


def test_nothing_sleeps_while_a_transaction_holds_the_lock(write):
    _, pauses = write(votes_during=range(20_000), in_transaction=True)
    assert not any(pauses)


def test_on_postgresql_a_batch_takes_20_ms_with_no_pause(write):
    batches, pauses = write("postgresql")
    assert max(batches) == pytest.approx(0.02, abs=0.001)
    assert not any(pauses)
