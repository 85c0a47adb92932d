"""Ten picks for groups of four Jester people who rated every joke and each revealed 30 votes.

python -m benchmarks.taste.groups DATA_FOLDER

The four reveal their votes on the same random jokes, and the picks come from the other 70.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.taste.empty_site import complete_raters
from benchmarks.taste.protocol import load
from recommend.taste import History, ItemAverage, TasteModel
from recommend.taste.groups import group_scores

SIZE, REVEALED, PICKS = 4, 30, 10


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--groups", type=int, default=1000)
    options = parser.parse_args()
    data, random = load(options.data / "jester"), np.random.default_rng(0)
    people = random.permutation(complete_raters(options.data / "jester"))
    model, chart, results = TasteModel(), ItemAverage(), {}
    for predictor in model, chart:
        predictor.fit(data.items, data.community)
    for group in people[: SIZE * options.groups].reshape(options.groups, SIZE, -1):
        seen, rest = np.split(random.permutation(len(data.items)), [REVEALED])
        items = data.items.at(rest)
        predictions = [model.predict(History(seen, votes[seen]), items) for votes in group]
        scores = {
            "best average": chart.predict(History(), items).expected,
            "mean prediction": np.mean([each.expected for each in predictions], axis=0),
            "group_scores": group_scores(predictions),
            "random": random.random(len(rest)),
        }
        for name, score in scores.items():
            votes = group[:, rest[np.argsort(-score)[:PICKS]]]
            results.setdefault(name, []).append([votes.mean(), votes.min(axis=0).mean()])
    print(f"{'':18}mean  lowest   lead over the best average, with its 95% margin")
    for name, rows in results.items():
        leads = np.subtract(rows, results["best average"])
        margins = zip(leads.mean(axis=0), 1.96 * leads.std(axis=0) / len(rows) ** 0.5, strict=True)
        mean, lowest = np.mean(rows, axis=0)
        print(f"{name:18}{mean:.2f}  {lowest:.2f}  ", *(f"{a:+.3f} ± {b:.3f}" for a, b in margins))


if __name__ == "__main__":
    main()
