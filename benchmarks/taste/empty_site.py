"""Replays a new site: 3,000 Jester people who rated all 100 jokes come and see 15 items each.

python -m benchmarks.taste.empty_site DATA_FOLDER
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.taste.protocol import load
from recommend.taste import STRATEGIES, History, Lineup, NaiveBayes, TasteModel, Turn, Votes
from recommend.taste.schedule import is_stale

PEOPLE, ITEMS_EACH = 3000, 15


def complete_raters(folder: Path):
    """A row per person who rated every joke."""
    table = np.loadtxt(folder / "more-votes.csv.gz", int, delimiter=",", skiprows=1)
    ratings = np.zeros((table[:, 0].max() + 1, 100), np.int8)
    ratings[table[:, 0], table[:, 1] - 1] = table[:, 2]
    return ratings[ratings.all(axis=1)]


def replay(strategy, items, ratings, seed):
    """The mean vote of the last third, and the fewest showings of any item."""
    random = np.random.default_rng(seed)
    bayes = NaiveBayes()
    bayes.fit(items, Votes.of([], [], []))
    counts, totals = np.zeros(len(items), int), np.zeros(len(items))
    shown, given, lineup, trained_on = [], [], None, 0
    for person in random.permutation(ratings)[:PEOPLE]:
        stale = strategy.name == "curious" and is_stale(trained_on, len(given) - trained_on)
        if lineup is None or stale:
            model, trained_on = TasteModel(seed), len(given)
            model.fit(items, Votes.of(np.arange(len(given)) // ITEMS_EACH, shown, given))
            lineup = Lineup.of(model, items)
        lineup = lineup.tallied(counts.copy(), counts, totals)
        history, allowed = History(), np.ones(len(items), bool)
        for _ in range(ITEMS_EACH):

            def predict(ids, history=history):
                return bayes.predict(history, items.at(ids))

            item = strategy.choose(
                Turn(history, model.taste(history), lineup, allowed, predict, random)
            )
            history, allowed[item] = history.plus(item, person[item]), False
        counts[history.items] += 1
        totals[history.items] += history.values
        shown.extend(history.items)
        given.extend(history.values)
    return np.mean(given[len(given) * 2 // 3 :]), counts.min()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--strategy", action="append", choices=[kind.name for kind in STRATEGIES])
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    items, ratings = load(options.data / "jester").items, complete_raters(options.data / "jester")
    for kind in STRATEGIES:
        if not options.strategy or kind.name in options.strategy:
            runs = [replay(kind(), items, ratings, seed) for seed in range(options.seeds)]
            means, fewest = zip(*runs, strict=True)
            print(
                f"{kind.name:15} mean vote {np.mean(means):.3f} "
                f"({min(means):.3f} to {max(means):.3f}), fewest showings {min(fewest)}"
            )


if __name__ == "__main__":
    main()
