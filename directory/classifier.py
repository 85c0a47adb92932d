"""This process's classifier: the stored tree, plus the editors' decisions since its training."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise

from directory import store
from directory.documents import KINDS
from directory.models import CLASSIFIER, FiledBy, Lesson, Topic
from recommend.classify import ROOT, TopicTree
from runtime.local_caches import LocalCache


@dataclass
class LiveTree:
    tree: TopicTree = field(default_factory=TopicTree)
    stored_revision: int = 0
    lesson_revision: int = 0
    # A lesson opened a way at a node that has no classifier yet.
    outgrown: bool = False
    lock: threading.Lock = field(default_factory=threading.Lock)


@contextmanager
def current_tree() -> Iterator[TopicTree]:
    """Yield the classifier, locked so that no editor's decision changes it during the block."""
    live = _live.get()
    with live.lock:
        yield live.tree


def is_outgrown() -> bool:
    return _live.refresh().outgrown


def parents_of(topic_ids: set[int]) -> dict[int, int]:
    """The parent of each of the topics and of their ancestors."""
    lines = (topic.line for topic in Topic.objects.in_bulk(topic_ids).values())
    return {child: parent for line in lines for parent, child in pairwise([ROOT, *line])}


def _catch_up(live: LiveTree | None) -> LiveTree:
    stored = store.latest()
    revision = stored.revision if stored else 0
    live = live or LiveTree()
    if live.stored_revision != revision:
        with live.lock:
            live.tree = TopicTree()  # The old one goes first, to spare memory.
            live.tree = (stored and store.load(stored)) or live.tree
            live.stored_revision = live.lesson_revision = revision
            live.outgrown = False
    for lesson in Lesson.objects.filter(revision__gt=live.lesson_revision).order_by("revision"):
        _replay(live, lesson)
        live.lesson_revision = lesson.revision
    return live


def _replay(live: LiveTree, lesson: Lesson) -> None:
    pk, parity = divmod(lesson.document, 2)
    document = KINDS[parity].model.objects.filter(pk=pk).first()
    if document is None:
        return
    text, topic_id = document.text, document.topic_id
    parents = parents_of({topic_id}) if topic_id else {}
    with live.lock:
        if topic_id and topic_id in parents and document.filed_by >= FiledBy.IMPORT:
            # Known topics keep their places, which match the classifiers until the next training.
            live.tree.parents = parents | live.tree.parents
            live.outgrown |= not live.tree.learn(lesson.document, text, topic_id)
        else:
            live.tree.forget(lesson.document, text)


_live = LocalCache(_catch_up, follows=CLASSIFIER)
