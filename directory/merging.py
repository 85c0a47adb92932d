"""Merging one topic into another, and parting them again. Each is one transaction."""

from typing import Any, NotRequired, TypedDict

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Greatest
from django.dispatch import Signal
from django.utils.translation import gettext as _

from directory.documents import KINDS
from directory.models import TOPICS, FiledBy, Topic, TopicRedirect
from directory.rearranging import announce, check_room, move_topic
from directory.redirects import current_topic
from directory.topics import add_topic, child_named, namesake, set_keywords, topic_paths
from runtime import revisions
from runtime.jobs import job

MERGED_AT_ONCE = 2000  # Links. A larger merge is left to the worker.
IDS_PER_QUERY = 10_000
ACCURACY_COUNTS = ("held_out", "held_out_right", "reviewed", "reviewed_right")

# For the moderators' log, with `editor_id`, `summary` and `folds`.
topics_merged = Signal()


class Fold(TypedDict):
    """The record of one topic's merge into another, with all that is needed to undo it."""

    topic: dict[str, Any]
    into: int
    children: list[int]
    new_keywords: list[str]
    firsts: dict[str, list[int]]  # The documents that it held, by kind.
    seconds: dict[str, list[int]]
    # Merges by 0.1.0 lack the rest.
    proposed: NotRequired[dict[str, list[int]]]
    in_both: NotRequired[dict[str, list[tuple[int, int]]]]  # Each with the second topic it lost.
    counts: NotRequired[dict[str, int]]


def merge_topics(source: Topic, target: Topic, editor_id: int | None = None) -> bool:
    """Give the target all that the source holds. Returns whether that is done, or only begun."""
    check_room(source, len(target.line), target)
    if source.link_count > MERGED_AT_ONCE:
        merge.later(source.pk, target.pk, editor_id)
        return False
    if not _merge(source.pk, target.pk, editor_id):
        raise ValueError(_("That has been dealt with already, so nothing was changed."))
    return True


@job(lane="filing")
def merge(source_id: int, target_id: int, editor_id: int | None) -> None:
    if target := current_topic(target_id):
        _merge(source_id, target.pk, editor_id)


@transaction.atomic
def unmerge(folds: list[Fold]) -> None:
    """What has been filed elsewhere since stays there. ValueError says what is in the way."""
    revisions.advance(TOPICS)
    for fold in reversed(folds):
        if TopicRedirect.objects.filter(pk=fold["into"]).exists():
            raise ValueError(_("That has changed since. Undo the later decision first."))
        topic = _revive(fold["topic"])
        for child in Topic.objects.filter(pk__in=fold["children"], parent=fold["into"]):
            move_topic(child, topic)
        _return_documents(fold, topic)
        counts = fold.get("counts", {})
        Topic.objects.filter(pk=topic.pk).update(**counts)
        if target := Topic.objects.filter(pk=fold["into"]).first():
            kept = [word for word in target.keywords.split() if word not in fold["new_keywords"]]
            set_keywords(target, " ".join(kept))
            less = {name: Greatest(F(name) - count, 0) for name, count in counts.items()}
            Topic.objects.filter(pk=target.pk).update(**less)
    announce()


@transaction.atomic
def _merge(source_id: int, target_id: int, editor_id: int | None) -> bool:
    revisions.advance(TOPICS)  # Its lock lets one change to the tree through at a time.
    paths = topic_paths([source_id, target_id])
    if folds := _fold(source_id, target_id):
        summary = f"{paths[source_id]} → {paths[target_id]}"
        topics_merged.send(Topic, editor_id=editor_id, summary=summary, folds=folds)
        announce()
    return bool(folds)


def _fold(source_id: int, target_id: int) -> list[Fold]:
    """Sub-topics of the same name are folded first, and the others are moved."""
    topics = Topic.objects.in_bulk([source_id, target_id])
    if len(topics) < 2 or source_id in topics[target_id].line:
        return []  # Another editor was quicker.
    source, target = topics[source_id], topics[target_id]
    folds, moved = [], []
    while child := source.children.first():
        if twin := namesake(target, [child.name, *child.translations.values()], child):
            # If that is the source itself, what it gains is passed on in turn.
            folds += _fold(child.pk, twin.pk)
        else:
            move_topic(child, target)
            moved.append(child.pk)
    return [*folds, _dissolve(source, target, moved)]


def _dissolve(source: Topic, target: Topic, children: list[int]) -> Fold:
    source.refresh_from_db()
    target.refresh_from_db()
    row = Topic.objects.filter(pk=source.pk)
    pair = [source, target]
    in_both = Q(topic__in=pair, second_topic__in=pair)
    fold = Fold(
        topic=dict(row.values("id", "parent", "name", "translations", "keywords").get()),
        into=target.pk,
        children=children,
        new_keywords=[w for w in source.keywords.split() if w not in target.keywords.split()],
        firsts=_held(topic=source),
        seconds=_held(second_topic=source),
        proposed=_held(proposed_topic=source),
        in_both={
            kind.name: list(kind.model.objects.filter(in_both).values_list("pk", "second_topic"))
            for kind in KINDS
        },
        counts={name: getattr(source, name) for name in ACCURACY_COUNTS},
    )
    for kind in KINDS:
        kind.model.objects.filter(in_both).update(second_topic=None)
        for column in ("topic", "second_topic", "proposed_topic"):
            kind.model.objects.filter(**{column: source}).update(**{column: target})
    set_keywords(target, " ".join([target.keywords, *fold["new_keywords"]]))
    more = {name: F(name) + count for name, count in fold["counts"].items()}
    Topic.objects.filter(pk=target.pk).update(**more)
    row.delete()
    TopicRedirect.objects.create(topic_id=source.pk, target_id=target.pk)
    return fold


def _return_documents(fold: Fold, topic: Topic) -> None:
    held = {
        "topic": fold["firsts"],
        "second_topic": fold["seconds"],
        "proposed_topic": fold.get("proposed", {}),
    }
    for kind in KINDS:
        for pk, second_id in fold.get("in_both", {}).get(kind.name, []):
            unmoved = kind.model.objects.filter(pk=pk, topic=fold["into"], second_topic=None)
            unmoved.exclude(filed_by=FiledBy.EDITOR).update(second_topic=second_id)
        for column, by_kind in held.items():
            ids = by_kind.get(kind.name, [])
            unmoved = kind.model.objects.filter(**{column: fold["into"]})
            for start in range(0, len(ids), IDS_PER_QUERY):
                unmoved.filter(pk__in=ids[start : start + IDS_PER_QUERY]).update(**{column: topic})


def _held(**place: Topic) -> dict[str, list[int]]:
    return {
        kind.name: list(kind.model.objects.filter(**place).values_list("pk", flat=True))
        for kind in KINDS
    }


def _revive(was: dict[str, Any]) -> Topic:
    """Under its old id, so that its URL and any earlier merge into it hold again."""
    if topic := Topic.objects.filter(pk=was["id"]).first():
        return topic  # An undo by 0.1.0 was interrupted.
    parent = Topic.objects.filter(pk=was["parent"] or 0).first()
    if was["parent"] and not parent:
        raise ValueError(_("That has changed since. Undo the later decision first."))
    if child_named(parent, was["name"]):
        raise ValueError(_("There is a topic of that name there already."))
    TopicRedirect.objects.filter(pk=was["id"]).delete()
    topic = add_topic(parent, was["name"], was["translations"], topic_id=was["id"])
    set_keywords(topic, was["keywords"])
    return topic
