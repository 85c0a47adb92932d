"""Filing items and links with the classifier. It never changes what a person has filed."""

from collections import Counter
from enum import Enum
from functools import cache

from django.db import transaction
from django.db.models import Q, QuerySet

from content.models import Item, Status
from content.search.vectors import item_meanings
from directory.classifier import current_tree
from directory.counts import count_links
from directory.documents import ITEMS, KINDS, DocumentKind, Text
from directory.models import FILINGS, FiledBy, Filing, StoredTree, Topic
from directory.prototypes import topic_prototypes
from recommend.classify import Placements, TopicTree
from recommend.classify.bags import Floats
from runtime import revisions
from runtime.pacing import paced
from runtime.queries import execute

NEW = Q(filed_by=FiledBy.NOBODY)
UNFILED = Q(topic=None)
ALL = Q()


class Outcome(Enum):
    FILED = "filed"
    UNSURE = "left to the editors, since no topic is likely enough"
    NO_TEXT = "left unfiled, since there is no text"
    UNTRAINED = "left unfiled"


def file_by_machine(which: Q, tree: TopicTree | None = None) -> Counter[Outcome]:
    """File the NEW documents, the UNFILED, or ALL that no person has filed."""
    _note_new_items()
    outcomes: Counter[Outcome] = Counter()
    prototypes_once = cache(topic_prototypes)
    for kind in KINDS:
        for chunk in kind.chunks(kind.unlabelled().filter(which)):
            hints = {}
            if kind is ITEMS and (prototypes := prototypes_once()):
                hints = prototypes.hints([text.number // 2 for text in chunk])
            if tree:
                placed = _place(tree, chunk, hints, outcomes)
            else:
                with current_tree() as site_tree:
                    placed = _place(site_tree, chunk, hints, outcomes)
            _write(kind, chunk, placed)
    return outcomes


def has_new_documents() -> bool:
    return _new_items().exists() or any(kind.unlabelled().filter(NEW).exists() for kind in KINDS)


def has_new_vectors(stored: StoredTree) -> bool:
    return item_meanings.get().revision > stored.vectors_revision


@transaction.atomic
def mark_newly_encoded(stored: StoredTree) -> None:
    """Items that were filed before the encoder had read them count as NEW again."""
    revision = item_meanings.get().revision
    encoded = Filing.objects.filter(item__vector__revision__gt=stored.vectors_revision)
    encoded.filter(filed_by=FiledBy.MACHINE).update(filed_by=FiledBy.NOBODY)
    StoredTree.objects.filter(pk=stored.pk).update(vectors_revision=revision)


def _new_items() -> QuerySet[Item]:
    return Item.objects.filter(status=Status.PUBLISHED, filing=None)


def _note_new_items() -> None:
    for some in paced(list(_new_items().values_list("pk", flat=True))):
        with transaction.atomic():
            present = Item.objects.filter(pk__in=some).values_list("pk", flat=True)
            filings = [Filing(item_id=item_id) for item_id in present]
            Filing.objects.bulk_create(filings, ignore_conflicts=True)


def _place(
    tree: TopicTree, chunk: list[Text], hints: dict[int, Floats], outcomes: Counter[Outcome]
) -> Placements:
    placed = tree.place(tree.read(document.text for document in chunk), hints)
    unplaced = Outcome.NO_TEXT if tree.classifiers else Outcome.UNTRAINED
    outcomes.update(
        Outcome.FILED if topic else Outcome.UNSURE if leaf else unplaced
        for topic, leaf in zip(placed.topic.tolist(), placed.leaf.tolist(), strict=True)
    )
    return placed


def _write(kind: DocumentKind, chunk: list[Text], placed: Placements) -> None:
    topics, seconds = placed.topic.tolist(), placed.second.tolist()
    # The classifier may still know a topic that has been merged away; 0 stands for none.
    existing = Topic.objects.only("pk").in_bulk({*topics, *seconds})
    rows = [
        (text.number // 2, topic * (topic in existing), second * (second in existing), confidence)
        for text, topic, second, confidence in zip(
            chunk, topics, seconds, placed.confidence.tolist(), strict=True
        )
    ]
    table, key = kind.model._meta.db_table, "item_id" if kind is ITEMS else "id"
    for some in paced(rows):
        values = ", ".join(["(%s, %s, %s, %s)"] * len(some))
        execute(
            f"UPDATE {table} SET topic_id = NULLIF(placed.column2, 0), "
            "second_topic_id = NULLIF(placed.column3, 0), confidence = placed.column4, "
            f"filed_by = {FiledBy.MACHINE} FROM (VALUES {values}) AS placed "
            f"WHERE {key} = placed.column1 AND filed_by <= {FiledBy.MACHINE}",
            [value for row in some for value in row],
        )
    if kind is ITEMS:
        with transaction.atomic():
            revisions.advance(FILINGS)
    else:
        count_links.later()
