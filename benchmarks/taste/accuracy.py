"""Accuracy and training time of every predictor, beside myFM, LensKit and Surprise.

OMP_NUM_THREADS=1 python -m benchmarks.taste.accuracy DATA_FOLDER
"""

import argparse
from dataclasses import replace
from pathlib import Path
from time import process_time

import numpy as np

from benchmarks.taste.protocol import (
    REVEALED,
    exact_share,
    lead_interval,
    load,
    predict_hidden,
    rmse,
    tuning_split,
)
from recommend.taste import ItemAverage, NaiveBayes, NearestVisitor, Neighbours, TasteModel

CLASSIC = ItemAverage, NaiveBayes, NearestVisitor, Neighbours


def show(name, errors, seconds, exact=None):
    cells = " / ".join(f"{error:.3f}" for error in errors)
    guesses = "" if exact is None else f"  exact at n = 10: {exact:.1%}"
    print(f"{name:32} {cells}  {seconds:6.2f} s{guesses}", flush=True)


def measure(name, predictors, data):
    """Print the mean over the predictors, and return the first one's predictions."""
    errors, seconds, exact, expected = [], [], [], []
    for predictor in predictors:
        start = process_time()
        predictor.fit(data.items, data.community)
        seconds.append(process_time() - start)
        cells = {revealed: predict_hidden(predictor, data, revealed) for revealed in REVEALED}
        expected.append({n: [each.expected for each in cell] for n, cell in cells.items()})
        errors.append([rmse(cell, data.truth) for cell in expected[-1].values()])
        exact.append(exact_share([each.guess for each in cells[10]], data.truth))
    show(name, np.mean(errors, axis=0), np.mean(seconds), np.mean(exact))
    return expected[0]


def compare_with_peers(ours, data):
    from benchmarks.taste.peers import PEERS

    for name, peer in PEERS.items():
        runs = sorted(peer(data), key=lambda run: -rmse(run[3], data.truth))
        best = {revealed: (seconds, expected) for _, revealed, seconds, expected in runs}
        errors = [rmse(best[n][1], data.truth) for n in REVEALED]
        show(name, errors, np.mean([seconds for seconds, _ in best.values()]))
        leads = [lead_interval(ours[n], best[n][1], data.truth) for n in REVEALED]
        print("    our lead, 95%:", " / ".join(f"{low:.3f} to {high:.3f}" for low, high in leads))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--tuning", action="store_true", help="use a split of the community alone")
    parser.add_argument("--classic", action="store_true", help="add the other predictors")
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    for name in "jester", "movietweetings":
        data = load(options.data / name)
        data = tuning_split(data) if options.tuning else data
        print(f"\n{name}: RMSE at n = 3 / 10 / 30, and CPU time to train")
        ours = measure("taste", [TasteModel(seed) for seed in range(options.seeds)], data)
        wordless = replace(data, items=replace(data.items, texts=[""] * len(data.items)))
        measure("taste, from votes alone", [TasteModel()], wordless)
        for kind in CLASSIC if options.classic else []:
            measure(kind.name, [kind()], data)
        if not options.no_peers:
            compare_with_peers(ours, data)


if __name__ == "__main__":
    main()
