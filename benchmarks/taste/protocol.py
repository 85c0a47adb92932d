"""The protocol: train on the community, reveal a newcomer's first votes, predict votes 31-60."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from recommend.taste import History, Items, Predictor, Votes

REVEALED = (3, 10, 30)
HIDDEN = slice(30, 60)


@dataclass
class DataSet:
    items: Items
    community: Votes
    newcomers: list[History]

    @property
    def truth(self):
        return [history.values[HIDDEN] for history in self.newcomers]


def load(folder: Path) -> DataSet:
    with (folder / "items.csv").open(encoding="utf-8", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: int(row["id"]))
    source_ids = np.array([int(row["id"]) for row in rows])
    texts = [f"{row.get('title', '')}\n{row['body']}" for row in rows]

    def votes(name):
        visitors, items, values = np.loadtxt(folder / name, int, delimiter=",", skiprows=1).T
        return Votes.of(visitors, np.searchsorted(source_ids, items), values)

    return DataSet(
        Items.of(np.arange(len(rows)), texts),
        votes("community.csv.gz"),
        histories(votes("newcomers.csv.gz")),
    )


def histories(votes: Votes) -> list[History]:
    order = np.argsort(votes.visitors, kind="stable")
    people = np.split(order, np.flatnonzero(np.diff(votes.visitors[order])) + 1)
    return [History(votes.items[own], votes.values[own]) for own in people]


def tuning_split(data: DataSet, fold: int = 0, folds: int = 4) -> DataSet:
    """The same protocol inside the community alone. All defaults were chosen on this."""
    votes = data.community
    random = np.random.default_rng(0)
    people, counts = np.unique(votes.visitors, return_counts=True)
    held = np.isin(votes.visitors, random.permutation(people[counts >= 40])[fold::folds])
    newcomers = votes.where(random.permutation(np.flatnonzero(held)))
    return DataSet(data.items, votes.where(~held), histories(newcomers))


def predict_hidden(predictor: Predictor, data: DataSet, revealed: int):
    return [
        predictor.predict(
            History(history.items[:revealed], history.values[:revealed]),
            data.items.at(history.items[HIDDEN]),
        )
        for history in data.newcomers
    ]


def rmse(expected, truth) -> float:
    return float(np.sqrt(np.mean((np.concatenate(expected) - np.concatenate(truth)) ** 2)))


def exact_share(guesses, truth) -> float:
    return float(np.mean(np.concatenate(guesses) == np.concatenate(truth)))


def lead_interval(ours, theirs, truth) -> tuple[float, float]:
    """A 95% interval for their RMSE minus ours, by a paired bootstrap over people."""
    draws = np.random.default_rng(0).integers(len(truth), size=(2000, len(truth)))
    counts = np.array([len(votes) for votes in truth])[draws].sum(axis=1)

    def resampled(expected):
        errors = np.array([np.sum((a - b) ** 2) for a, b in zip(expected, truth, strict=True)])
        return np.sqrt(errors[draws].sum(axis=1) / counts)

    low, high = np.percentile(resampled(theirs) - resampled(ours), [2.5, 97.5])
    return float(low), float(high)
