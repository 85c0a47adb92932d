"""Trying the classifiers on the site's own labels, with every fifth document held out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from directory.classifier import parents_of
from directory.documents import KINDS, keyword_texts, labelled_texts
from directory.models import DirectorySettings, Topic
from directory.topics import topic_paths
from directory.training import read_examples
from recommend.classify import METHODS, ROOT, TopicTree
from recommend.classify.measures import Measurement, measure
from runtime.pacing import paced

FEWEST_DOCUMENTS = 10
MOST_DOCUMENTS = 100_000  # Of more, `evaluate` takes an even sample.
MOST_CLASSES = 100  # With more topics than this, it compares the methods on the top topics.


def measure_accuracy() -> None:
    """Fill the editors' chart."""
    tree = TopicTree(DirectorySettings.current().method)
    found = read_examples(tree, chain(keyword_texts(), labelled_texts()))
    held_out = found.numbers > 0
    held_out[held_out.copy()] = _held_out(int(held_out.sum()))
    rest = np.flatnonzero(~held_out)
    tree.fit(found.parents, found.bags.take(rest), found.topics[rest], found.numbers[rest])
    truths = found.topics[held_out]
    guesses = tree.place(found.bags.take(np.flatnonzero(held_out))).leaf
    tried, right = Counter(truths.tolist()), Counter(truths[truths == guesses].tolist())
    earlier = Topic.objects.filter(held_out__gt=0).values_list("pk", flat=True)
    for some in paced(sorted({*tried, *earlier})):
        with transaction.atomic():
            for pk in some:
                Topic.objects.filter(pk=pk).update(held_out=tried[pk], held_out_right=right[pk])


def evaluate_classifiers(methods: Sequence[str] | None = None) -> Iterator[str]:
    """The lines of a report that compares the methods."""
    total = sum(kind.labelled().count() for kind in KINDS)
    documents = list(islice(labelled_texts(), 0, None, 1 + total // (MOST_DOCUMENTS + 1)))
    labels = np.array(_classes([document.topic_id for document in documents]), np.int64)
    held_out = _held_out(len(documents))
    if len(documents) < FEWEST_DOCUMENTS or len(set(labels[~held_out])) < 2:
        yield (
            f"Classifiers: nothing to measure. It takes {FEWEST_DOCUMENTS} documents in two "
            "topics or more, filed by an editor or an import."
        )
        return
    texts = np.array([document.text for document in documents], object)
    yield (
        f"Classifiers on {len(texts):,} documents in {len(set(labels))} topics, a fifth held out. "
        "Seen: the training documents; for naive Bayes, each before it was learned in the last "
        "pass. Deviation: of the topics' recalls."
    )
    yield f"{'':9}{'seen':>20}{'held out':>20}"
    yield (
        f"{'method':9}{'accuracy deviation':>20}{'accuracy deviation':>20}"
        f"{'macro-F1':>10}{'training':>10}{'classifying':>13}{'dictionary':>12}"
    )
    results = {}
    for method in methods or METHODS:
        result = results[method] = measure(
            method,
            texts[~held_out].tolist(),
            labels[~held_out],
            texts[held_out].tolist(),
            labels[held_out],
        )
        both = (result.seen, result.held_out)
        rates = "".join(f"{each.accuracy:10.1%}{each.deviation:10.3f}" for each in both)
        yield (
            f"{method:9}{rates}{result.held_out.macro_f1:10.1%}{result.training_seconds:8.2f} s"
            f"{1000 * result.classifying_seconds:10.1f} ms{result.dictionary_size:12,}"
        )
    yield from _recall_table(results, topic_paths(set(labels.tolist())))


def _recall_table(results: dict[str, Measurement], paths: dict[int, str]) -> Iterator[str]:
    def percent(recall: float | None) -> str:
        return "-" if recall is None else f"{100 * recall:.0f}"

    yield ""
    yield "Recall per topic, in percent: seen / held out"
    yield "".join(f"{method:>10}" for method in results)
    for topic_id, path in sorted(paths.items(), key=lambda pair: pair[1]):
        cells = (
            f"{percent(each.seen.recalls.get(topic_id))}/"
            f"{percent(each.held_out.recalls.get(topic_id))}"
            for each in results.values()
        )
        yield "".join(f"{cell:>10}" for cell in cells) + f"  {path}"


def _classes(topic_ids: list[int]) -> list[int]:
    used = set(topic_ids)
    if len(used) <= MOST_CLASSES:
        return topic_ids
    tree = TopicTree()
    tree.parents = dict.fromkeys(used, ROOT) | parents_of(used)
    tops = {topic_id: tree.path(topic_id)[0] for topic_id in used}
    return [tops[topic_id] for topic_id in topic_ids]


def _held_out(count: int) -> NDArray[np.bool_]:
    """Chosen by hash, since every fifth id could line up with the order of an import."""
    return np.asarray(np.random.default_rng(0).permutation(count) % 5 == 0)
