"""A site without votes, and someone who gives 9 or 10 to one topic and 2 to 4 to the rest.

python -m benchmarks.taste.young_site DATA_FOLDER [--encoder Xenova/all-MiniLM-L6-v2]

The site has 20 jokes from each of the 12 largest categories. Defaults were chosen on the jokes
with even ids and other seeds (`--tuning`); the figures come from those with odd ids.
"""

import argparse
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.search.encoding import vectors_of
from recommend.taste import Curious, History, Items, Lineup, TasteModel, Turn, Votes

TOPICS, JOKES_EACH, SHOWN = 12, 20, 30


def read_jokes(data: Path, tuning: bool) -> dict[str, list[str]]:
    """The texts of each category."""
    jokes = json.loads((data / "jokes" / "jokes.json").read_text(encoding="utf-8"))
    jokes = [joke for joke in jokes if joke["body"].strip() and joke["category"] != "Miscellaneous"]
    largest = Counter(joke["category"] for joke in jokes).most_common(TOPICS)
    half = [joke for joke in jokes if joke["id"] % 2 != tuning]
    return {
        name: [joke["body"] for joke in half if joke["category"] == name] for name, _ in largest
    }


def trained(items: Items, history: History) -> Lineup:
    model = TasteModel()
    model.fit(items, Votes.of([1] * len(history), history.items, history.values))
    return Lineup.of(model, items)


def visit(items, lineup, loved, random, retraining=False, allowed=True):
    """Whether each item shown is `loved`. With `retraining`, the site learns every fifth vote."""
    history, allowed, taste = History(), np.full(len(items), allowed), None
    for count in range(min(SHOWN, allowed.sum())):
        if retraining and count and count % 5 == 0:
            lineup, taste = trained(items, history), None
        taste = lineup.model.taste(history, taste)
        item = Curious().choose(Turn(history, taste, lineup, allowed, None, random))
        vote = random.integers(9, 11) if loved[item] else random.integers(2, 5)
        history, allowed[item] = history.plus(item, vote), False
    return loved[history.items]


def measure(jokes, seeds, *, filed=False, vectors=None, retraining=False):
    """Their topic's items among those shown: the mean, and its standard error over sites."""
    means = []
    for seed in seeds:
        random = np.random.default_rng(seed)
        texts = [own[place] for own in jokes for place in random.permutation(len(own))[:JOKES_EACH]]
        order = random.permutation(len(texts))
        topics = order // JOKES_EACH
        items = Items.of(range(len(texts)), [texts[place] for place in order])
        if filed:
            items = replace(items, topics=[[topic + 1] for topic in topics])
        if vectors:
            items = replace(items, vectors=np.array([vectors[text] for text in items.texts]))
        lineup = trained(items, History())
        visits = [visit(items, lineup, topics == own, random, retraining) for own in range(TOPICS)]
        means.append(np.sum(visits) / TOPICS)
    return f"{np.mean(means):.2f} ± {np.std(means, ddof=1) / len(means) ** 0.5:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder", help="a name on the hub, or a folder's full path")
    parser.add_argument("--sites", type=int, default=40)
    parser.add_argument("--tuning", action="store_true")
    options = parser.parse_args()
    jokes = list(read_jokes(options.data, options.tuning).values())
    seeds = range(options.sites) if options.tuning else range(1000, 1000 + options.sites)
    print(f"Their topic in {SHOWN} items; chance is {SHOWN / TOPICS}")
    for name, filed in ("filed", True), ("unfiled", False):
        print(f"{name:40}{measure(jokes, seeds, filed=filed)}", flush=True)
        figure = measure(jokes, seeds[:5], filed=filed, retraining=True)
        print(f"{name + ', retraining as they vote':40}{figure}", flush=True)
    if options.encoder:
        texts = [text for own in jokes for text in own]
        vectors = dict(zip(texts, vectors_of(options.encoder, texts).astype("f4"), strict=True))
        print(f"{'unfiled, with the encoder':40}{measure(jokes, seeds, vectors=vectors)}")


if __name__ == "__main__":
    main()
