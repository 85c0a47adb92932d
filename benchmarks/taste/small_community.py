"""Real people on a young site: Jester with a community of 0, 10 and 100, beside LensKit.

OMP_NUM_THREADS=1 python -m benchmarks.taste.small_community DATA_FOLDER
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.taste.protocol import REVEALED, load, predict_hidden, rmse, tuning_split
from recommend.taste import ItemAverage, TasteModel

SIZES = (0, 10, 100)
DRAWS = 5


def draws(data, size):
    """Communities of that size, each with its own share of the newcomers."""
    votes = data.community
    for draw in range(DRAWS):
        people = np.random.default_rng(draw).permutation(np.unique(votes.visitors))[:size]
        community = votes.where(np.isin(votes.visitors, people))
        yield replace(data, community=community, newcomers=data.newcomers[draw::DRAWS])


def errors_of(kind, data):
    predictor = kind()
    predictor.fit(data.items, data.community)
    cells = (predict_hidden(predictor, data, revealed) for revealed in REVEALED)
    return [rmse([each.expected for each in cell], data.truth) for cell in cells]


def lenskit_errors(data):
    """A row per setting."""
    from benchmarks.taste.peers import lenskit

    errors = [rmse(expected, data.truth) for *_, expected in lenskit(data)]
    return np.reshape(errors, (-1, len(REVEALED)))


def show(name, errors):
    print(f"{name:16}", " / ".join(f"{error:.3f}" for error in errors), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tuning", action="store_true", help="use a split of the community alone")
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    data = load(options.data / "jester")
    data = tuning_split(data) if options.tuning else data
    for size in SIZES:
        print(f"\nA community of {size}: RMSE at n = 3 / 10 / 30")
        sites = list(draws(data, size))
        for kind in TasteModel, ItemAverage:
            show(kind.name, np.mean([errors_of(kind, site) for site in sites], axis=0))
        if size and not options.no_peers:  # LensKit cannot be trained on nothing.
            show("LensKit", np.mean([lenskit_errors(site) for site in sites], axis=0).min(axis=0))


if __name__ == "__main__":
    main()
