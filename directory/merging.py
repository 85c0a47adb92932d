"""Merging one topic into another, and parting them again."""

from typing import Any, TypedDict

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils.translation import gettext as _

from directory.documents import KINDS
from directory.models import TOPICS, Topic
from directory.rearranging import announce, check_room, move_topic
from directory.topics import add_topic, child_named, set_keywords, topic_paths
from runtime import revisions
from runtime.jobs import job
from runtime.pacing import paced

MERGED_AT_ONCE = 2000  # Links. A larger merge is left to the worker.

# For the moderators' log, with `editor_id`, `summary` and `folds`.
topics_merged = Signal()


class Fold(TypedDict):
    """One topic's disappearance into another, with what it takes to bring it back."""

    topic: dict[str, Any]
    into: int
    children: list[int]
    new_keywords: list[str]
    firsts: dict[str, list[int]]  # The documents that it held, by kind.
    seconds: dict[str, list[int]]


def merge_topics(source: Topic, target: Topic, editor_id: int | None = None) -> bool:
    """Give the target all that the source holds. Returns whether that is done, or only begun."""
    check_room(source, len(target.line), target)
    at_once = source.link_count <= MERGED_AT_ONCE
    (merge if at_once else merge.later)(source.pk, target.pk, editor_id)
    return at_once


@job(lane="filing")
def merge(source_id: int, target_id: int, editor_id: int | None) -> None:
    paths = topic_paths([source_id, target_id])
    if folds := _fold(source_id, target_id):
        summary = f"{paths[source_id]} → {paths[target_id]}"
        topics_merged.send(Topic, editor_id=editor_id, summary=summary, folds=folds)


def unmerge(folds: list[Fold]) -> None:
    """What has been filed elsewhere since stays there. ValueError says what is in the way."""
    for fold in reversed(folds):
        topic = _revive(fold["topic"])
        for child in Topic.objects.filter(pk__in=fold["children"], parent=fold["into"]):
            move_topic(child, topic)
        for kind in KINDS:
            for column, ids in (("topic", fold["firsts"]), ("second_topic", fold["seconds"])):
                unmoved = kind.model.objects.filter(**{column: fold["into"]})
                for some in paced(ids[kind.name]):
                    unmoved.filter(pk__in=some).update(**{column: topic})
        if target := Topic.objects.filter(pk=fold["into"]).first():
            kept = [word for word in target.keywords.split() if word not in fold["new_keywords"]]
            set_keywords(target, " ".join(kept))
    with transaction.atomic():
        announce()


def _fold(source_id: int, target_id: int) -> list[Fold]:
    """Sub-topics of the same name are folded first, and the others are moved."""
    topics = Topic.objects.in_bulk([source_id, target_id])
    if len(topics) < 2 or source_id in topics[target_id].line:
        return []  # Another editor was quicker.
    source, target = topics[source_id], topics[target_id]
    folds, moved = [], []
    while child := source.children.first():
        if namesake := child_named(target, child.name):
            # If that is the source itself, what it gains is passed on in turn.
            folds += _fold(child.pk, namesake.pk)
        else:
            move_topic(child, target)
            moved.append(child.pk)
    return [*folds, _dissolve(source, target, moved)]


def _dissolve(source: Topic, target: Topic, children: list[int]) -> Fold:
    firsts, seconds = _held(topic=source), _held(second_topic=source)
    for kind in KINDS:
        for some in paced(firsts[kind.name]):
            kind.model.objects.filter(pk__in=some, topic=source).update(topic=target)
    with transaction.atomic():
        revisions.advance(TOPICS)
        for kind in KINDS:
            documents = kind.model.objects
            documents.filter(topic=source).update(topic=target)
            documents.filter(second_topic=source).update(second_topic=target)
            documents.filter(second_topic=target, topic=F("second_topic")).update(second_topic=None)
        target.refresh_from_db()
        row = Topic.objects.filter(pk=source.pk)
        topic = dict(row.values("id", "parent", "name", "greek_name", "keywords").get())
        new = [word for word in source.keywords.split() if word not in target.keywords.split()]
        set_keywords(target, " ".join([target.keywords, *new]))
        row.delete()
        announce()
    return Fold(
        topic=topic,
        into=target.pk,
        children=children,
        new_keywords=new,
        firsts=firsts,
        seconds=seconds,
    )


def _held(**place: Topic) -> dict[str, list[int]]:
    return {
        kind.name: list(kind.model.objects.filter(**place).values_list("pk", flat=True))
        for kind in KINDS
    }


def _revive(was: dict[str, Any]) -> Topic:
    """Under its old id, so that its address and any earlier merge into it hold again."""
    if topic := Topic.objects.filter(pk=was["id"]).first():
        return topic  # An earlier try got this far.
    parent = Topic.objects.filter(pk=was["parent"] or 0).first()
    if was["parent"] and not parent:
        raise ValueError(_("That has changed since. Undo the later decision first."))
    if child_named(parent, was["name"]):
        raise ValueError(_("There is a topic of that name there already."))
    with transaction.atomic():
        topic = add_topic(parent, was["name"], was["greek_name"], topic_id=was["id"])
        set_keywords(topic, was["keywords"])
    return topic
