"""Training the classifier on what editors and imports have filed."""

import zlib
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import reduce
from itertools import chain

import numpy as np
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from content.changes import ItemChange, latest_revision
from content.models import Item
from content.search.vectors import item_meanings
from directory import store
from directory.classifier import parents_of
from directory.documents import Text, keyword_texts, labelled_texts, unlabelled_texts
from directory.models import (
    CLASSIFIER,
    LABELS,
    DirectorySettings,
    FiledBy,
    Filing,
    Lesson,
    StoredTree,
)
from recommend.classify import ROOT, TopicTree
from recommend.classify.bags import Bags, Integers
from recommend.classify.self_training import fit_with_unlabelled
from recommend.classify.storage import FORMAT
from runtime import revisions

# Lessons keep the terms' statistics as they were.
DOCUMENTS_PER_LESSON = 50
CHECK_EVERY = timedelta(days=1)
# Edits and deletions wait this long, so that a large directory is not forever training.
REST_PER_DOCUMENT = timedelta(milliseconds=2)


@dataclass(frozen=True)
class Examples:
    bags: Bags
    numbers: Integers
    topics: Integers
    parents: dict[int, int]
    checksum: int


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
    if stored and not _has_new_labels(stored) and _confirm_unchanged(stored):
        return False
    previous = store.load(stored) if stored and stored.recipe == _recipe() else None
    train(previous or TopicTree(DirectorySettings.current().method))
    return True


def is_training_due() -> bool:
    stored = store.latest()
    return (
        stored is None
        or _has_new_labels(stored)
        or abs(timezone.now() - stored.checked) > CHECK_EVERY
        or _has_changed_items(stored)
    )


def _has_new_labels(stored: StoredTree) -> bool:
    return (
        stored.recipe != _recipe()
        or stored.labels_revision != revisions.current()[LABELS]
        or Lesson.objects.count() * DOCUMENTS_PER_LESSON > stored.documents
    )


def _has_changed_items(stored: StoredTree) -> bool:
    """Whether an item that it may have learned from has been edited, hidden or deleted since."""
    if abs(timezone.now() - stored.checked) < REST_PER_DOCUMENT * stored.documents:
        return False
    item = Item.objects.filter(pk=OuterRef("item_id"))
    label = item.filter(filing__filed_by__gte=FiledBy.IMPORT, created__lt=stored.created)
    changes = ItemChange.objects.filter(revision__gt=stored.items_revision)
    if changes.filter(Exists(label)).exists():
        return True
    deleted = set(changes.filter(~Exists(item)).values_list("item_id", flat=True))
    return bool(deleted) and not deleted.isdisjoint(_learned_items(stored))


def _learned_items(stored: StoredTree) -> list[int]:
    # No row if another process has just replaced it.
    rows = StoredTree.objects.filter(pk=stored.pk).values_list("item_ids", flat=True)
    lessons = np.array(Lesson.objects.values_list("document", flat=True), np.int64)
    return [*np.frombuffer(b"".join(rows), "<i8").tolist(), *_items_among(lessons).tolist()]


def _confirm_unchanged(stored: StoredTree) -> bool:
    """If it would learn just the same again, note that, and only file the edited items anew."""
    items_revision = latest_revision()
    if Lesson.objects.exists() or reduce(_add_to_checksum, _site_texts(), 0) != stored.checksum:
        return False
    changed = ItemChange.objects.filter(revision__gt=stored.items_revision).values("item_id")
    edited = Filing.objects.filter(item__in=changed, filed_by=FiledBy.MACHINE)
    with transaction.atomic():
        edited.update(filed_by=FiledBy.NOBODY)
        row = StoredTree.objects.filter(pk=stored.pk)
        row.update(checked=timezone.now(), items_revision=items_revision)
    return True


def train(tree: TopicTree) -> StoredTree:
    """The revisions are read first, so whatever is filed meanwhile is learned afterwards."""
    with transaction.atomic():
        stored = StoredTree(labels_revision=revisions.current()[LABELS], recipe=_recipe())
        stored.revision = revisions.advance(CLASSIFIER)
    stored.items_revision = latest_revision()
    stored.vectors_revision = item_meanings.get().revision
    found = fit_to_site(tree)
    stored.documents = int(np.count_nonzero(found.topics[found.numbers > 0]))
    stored.item_ids = _items_among(found.numbers).astype("<i8").tobytes()
    stored.checksum = found.checksum
    store.publish(tree, stored)
    return stored


def fit_to_site(tree: TopicTree) -> Examples:
    found = read_examples(tree, _site_texts())
    if DirectorySettings.current().self_training:
        fit_with_unlabelled(tree, found.parents, found.bags, found.topics, found.numbers)
    else:
        tree.fit(found.parents, found.bags, found.topics, found.numbers)
    return found


def _site_texts() -> Iterator[Text]:
    unlabelled = unlabelled_texts() if DirectorySettings.current().self_training else ()
    return chain(keyword_texts(), labelled_texts(), unlabelled)


def _items_among(numbers: Integers) -> Integers:
    """Items have the even numbers above zero."""
    item_ids: Integers = numbers[(numbers > 0) & (numbers % 2 == 0)] // 2
    return item_ids


def _add_to_checksum(checksum: int, text: Text) -> int:
    return zlib.crc32(f"{text.number} {text.topic_id} {text.text}".encode(), checksum)


def read_examples(tree: TopicTree, texts: Iterable[Text]) -> Examples:
    """Read the labelled texts one by one, keeping only their bags of words."""
    numbers, topic_ids, checksum = array("q"), array("q"), 0

    def noting() -> Iterator[str]:
        nonlocal checksum
        for text in texts:
            numbers.append(text.number)
            topic_ids.append(text.topic_id)
            checksum = _add_to_checksum(checksum, text)
            yield text.text

    bags = tree.read(noting())
    # A topic that was merged away meanwhile stands at the top until the merge's own training.
    parents = dict.fromkeys(set(topic_ids) - {ROOT}, ROOT) | parents_of(set(topic_ids))
    return Examples(bags, np.array(numbers), np.array(topic_ids), parents, checksum)


def why_it_cannot_file(tree: TopicTree) -> str:
    if tree.classifiers:
        return ""
    if tree.only_ways:
        return "All the filed documents are in one topic, and it takes two to choose between."
    return "No document with text has been filed by an editor or an import yet."


def _recipe() -> str:
    settings = DirectorySettings.current()
    return f"{FORMAT} {settings.method} {settings.self_training} {item_meanings.get().checksum}"
