"""Training the classifier on what editors and imports have filed."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain

import numpy as np
from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from content.changes import latest_revision
from content.models import Item, ItemChange
from directory import store
from directory.classifier import parents_of
from directory.documents import Text, keyword_texts, labelled_texts, unlabelled_texts
from directory.models import CLASSIFIER, LABELS, DirectorySettings, FiledBy, Lesson, StoredTree
from recommend.classify import ROOT, TopicTree
from recommend.classify.bags import Bags, Integers
from recommend.classify.self_training import fit_with_unlabelled
from recommend.classify.storage import FORMAT
from runtime import revisions

# Lessons keep the terms' statistics as they were.
DOCUMENTS_PER_LESSON = 50
OLDEST = timedelta(days=1)
# Edits and deletions wait this long, so that a large directory is not forever training.
REST_PER_DOCUMENT = timedelta(milliseconds=2)
# The cache's note of how far the item changes were learned. Losing it costs one training.
ITEMS_LEARNED = "classifier-items"


@dataclass(frozen=True)
class Examples:
    bags: Bags
    numbers: Integers
    topics: Integers
    parents: dict[int, int]


def retrain_classifier(method: str | None = None) -> str:
    """Train from nothing, and return a line about it. A method becomes the site's setting."""
    settings = DirectorySettings.objects.first() or DirectorySettings()
    if method and method != settings.method:
        settings.method = TopicTree(method).method
        settings.save()
    tree = TopicTree(settings.method)
    stored = train(tree)
    if reason := why_it_cannot_file(tree):
        return f"Classifier: not trained. {reason}"
    return f"Classifier: {tree.method} learned {stored.documents:,} filed documents."


def update_classifier() -> bool:
    """Train the nodes whose documents have changed, if a training is due."""
    if not is_training_due():
        return False
    stored = store.latest()
    previous = store.load(stored) if stored and stored.recipe == _recipe() else None
    train(previous or TopicTree(DirectorySettings.current().method))
    return True


def is_training_due() -> bool:
    stored = store.latest()
    return (
        stored is None
        or stored.recipe != _recipe()
        or stored.labels_revision != revisions.current()[LABELS]
        or stored.created < timezone.now() - OLDEST
        or Lesson.objects.count() * DOCUMENTS_PER_LESSON > stored.documents
        or _is_outdated(stored)
    )


def _is_outdated(stored: StoredTree) -> bool:
    """Whether an item that it may have learned from has been edited, hidden or deleted since."""
    if timezone.now() < stored.created + REST_PER_DOCUMENT * stored.documents:
        return False
    item = Item.objects.filter(pk=OuterRef("item_id"))
    label = item.filter(filing__filed_by__gte=FiledBy.IMPORT, created__lt=stored.created)
    changes = ItemChange.objects.filter(revision__gt=cache.get(ITEMS_LEARNED, 0))
    return changes.filter(Exists(label) | ~Exists(item)).exists()


def train(tree: TopicTree) -> StoredTree:
    """The revisions are read first, so whatever is filed meanwhile is learned afterwards."""
    with transaction.atomic():
        stored = StoredTree(labels_revision=revisions.current()[LABELS], recipe=_recipe())
        stored.revision = revisions.advance(CLASSIFIER)
    items_revision = latest_revision()
    stored.documents = fit_to_site(tree)
    store.publish(tree, stored)
    cache.set(ITEMS_LEARNED, items_revision, None)
    return stored


def fit_to_site(tree: TopicTree) -> int:
    """Returns the number of labelled documents."""
    taught = chain(keyword_texts(), labelled_texts())
    if DirectorySettings.current().self_training:
        found = read_examples(tree, chain(taught, unlabelled_texts()))
        fit_with_unlabelled(tree, found.parents, found.bags, found.topics, found.numbers)
    else:
        found = read_examples(tree, taught)
        tree.fit(found.parents, found.bags, found.topics, found.numbers)
    return int(np.count_nonzero(found.topics[found.numbers > 0]))


def read_examples(tree: TopicTree, texts: Iterable[Text]) -> Examples:
    """The texts stream through; only their bags are kept."""
    numbers, topic_ids = array("q"), array("q")

    def noting() -> Iterator[str]:
        for number, topic_id, text in texts:
            numbers.append(number)
            topic_ids.append(topic_id)
            yield text

    bags = tree.read(noting())
    # A topic that was merged away meanwhile stands at the top until the merge's own training.
    parents = dict.fromkeys(set(topic_ids) - {ROOT}, ROOT) | parents_of(set(topic_ids))
    return Examples(bags, np.array(numbers), np.array(topic_ids), parents)


def why_it_cannot_file(tree: TopicTree) -> str:
    if tree.classifiers:
        return ""
    if tree.only_ways:
        return "All the filed documents are in one topic, and it takes two to choose between."
    return "No document with text has been filed by an editor or an import yet."


def _recipe() -> str:
    settings = DirectorySettings.current()
    return f"{FORMAT} {settings.method} {settings.self_training}"
