"""Filing with few labels or none.

python -m benchmarks.directory.young_site DATA [--encoder MODEL] [--tuning]

A site has 20 jokes from each of the 12 largest categories, and five of each are filed. Defaults
were chosen on the even ids and other seeds (`--tuning`); the figures come from the odd ids.
The starting tree is tried on the categories that it has a topic for, and on the starter pack.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from benchmarks.search.encoding import meanings_of, vectors_of
from benchmarks.search.starter import read_toml, starter_items
from benchmarks.taste.young_site import JOKES_EACH, read_jokes
from recommend.classify import ROOT, Placements, TopicTree
from recommend.classify.prototypes import Prototypes
from recommend.classify.seeds import seed_texts

EXAMPLES = 5
TOP_TOPICS = {
    "Animals": "Animals", "Aviation": "Travel", "Business": "Work", "Computers": "Technology",
    "Family, Parents": "Family", "Food Jokes": "Food", "Heaven and Hell": "Religion",
    "Lawyers": "Work", "Marriage": "Family", "Medical": "Health", "Money": "Money",
    "Music": "Entertainment", "Office Jokes": "Work", "Political": "Politics",
    "Religious": "Religion", "School": "School and science", "Science": "School and science",
    "Sports": "Sport",
}  # fmt: skip


def place(texts, labels, parents, names, keywords, encoder) -> Placements:
    """File the texts as a site does. `labels` has the topics of those that people have filed."""
    leaves = parents.keys() - set(parents.values())
    documents = [(texts[row], topic) for row, topic in labels.items()] + [
        (seed, topic)
        for topic in sorted(leaves)
        for seed in seed_texts(names.get(topic, []), keywords.get(topic, ""))
    ]
    tree, (taught, topics) = TopicTree(), zip(*documents, strict=True)
    tree.fit(parents, tree.read(taught), topics, range(len(taught)))
    hints = None
    if encoder:
        phrases = {
            topic: vectors_of(encoder, [*own, *filter(None, [keywords.get(topic)])])
            for topic, own in names.items()
        }
        examples = {topic: [row for row in labels if labels[row] == topic] for topic in parents}
        prototypes = Prototypes(meanings_of(encoder, texts), phrases, examples)
        hints = prototypes.hints(list(range(len(texts))))
    return tree.place(tree.read(texts), hints)


def few_examples(jokes, seeds, encoder, examples, named) -> str:
    names = {topic: [name] for topic, name in enumerate(jokes, 1)} if named else {}
    parents, results = dict.fromkeys(range(1, len(jokes) + 1), ROOT), []
    for seed in seeds:
        random = np.random.default_rng(seed)
        drawn = [random.permutation(own)[:JOKES_EACH].tolist() for own in jokes.values()]
        truths = np.repeat(list(parents), list(map(len, drawn)))
        is_filed = np.concatenate([np.arange(len(own)) < examples for own in drawn])
        labels = {row: int(truths[row]) for row in np.flatnonzero(is_filed).tolist()}
        placed = place([text for own in drawn for text in own], labels, parents, names, {}, encoder)
        right, sure = (placed.leaf == truths)[~is_filed], placed.topic[~is_filed] != ROOT
        results.append((right.mean(), sure.mean(), right[sure].mean()))
    (right, sure, precision), error = np.mean(results, axis=0), np.std(results, axis=0, ddof=1)[0]
    return (
        f"{right:.1%} ± {100 * error / len(seeds) ** 0.5:.1f} right; "
        f"sure of {sure:.0%}, and {precision:.0%} of those right"
    )


def starting_tree(texts, truths, encoder) -> str:
    """Judged by the top topic."""
    keywords = read_toml("directory/starting_tree/keywords.toml")
    greek = read_toml("directory/starting_tree/topics-el.toml")
    greek |= {path.split("/")[0]: name.split("/")[0] for path, name in greek.items()}
    numbers = {path: number for number, path in enumerate(greek, 1)}
    parents = {numbers[path]: numbers.get(path.rpartition("/")[0], ROOT) for path in greek}
    names = {numbers[path]: [path.split("/")[-1], greek[path].split("/")[-1]] for path in greek}
    keywords = {numbers[path]: words for path, words in keywords.items()}
    placed = place(texts, {}, parents, names, keywords, encoder)
    tops = np.array([parents.get(topic) or topic for topic in placed.topic.tolist()])
    right = tops == [numbers[truth.split("/")[0]] for truth in truths]
    filed = tops > 0
    return f"{filed.mean():.0%} of {len(texts)} filed, {right[filed].mean():.0%} of those right"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder", help="a name on the hub, or a folder's full path")
    parser.add_argument("--sites", type=int, default=30)
    parser.add_argument("--tuning", action="store_true")
    options = parser.parse_args()
    jokes, encoder = read_jokes(options.data, options.tuning), options.encoder
    seeds = range(options.sites) if options.tuning else range(1000, 1000 + options.sites)
    for name, examples, named in (
        ("five examples and the names", EXAMPLES, True),
        ("five examples alone", EXAMPLES, False),
        ("the names alone", 0, True),
    ):
        print(f"{name:32}{few_examples(jokes, seeds, encoder, examples, named)}", flush=True)

    everything = json.loads((options.data / "jokes" / "jokes.json").read_text(encoding="utf-8"))
    half = [joke for joke in everything if joke["id"] % 2 != options.tuning]
    collections = {
        "jokes": [
            (j["body"], TOP_TOPICS[j["category"]]) for j in half if j["category"] in TOP_TOPICS
        ]
    }
    for language in "en", "el":
        items = starter_items()[not options.tuning :: 2]
        collections[f"pack, {language}"] = [(i.text, i.topic) for i in items if language in i.part]
    for name, pairs in collections.items():
        print(f"{'starting tree, ' + name:32}{starting_tree(*zip(*pairs, strict=True), encoder)}")


if __name__ == "__main__":
    main()
