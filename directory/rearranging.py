"""Moving topics. The worker then trains the nodes that the change touches."""

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat, Substr
from django.utils.translation import gettext as _

from directory.counts import count_links
from directory.models import FILINGS, LABELS, TOPICS, Topic
from directory.topics import DEEPEST, child_named
from runtime import revisions


def move_topic(topic: Topic, parent: Topic | None) -> None:
    """ValueError says why it cannot go there."""
    with transaction.atomic():
        revisions.advance(TOPICS)
        topic.refresh_from_db()
        parent = parent and Topic.objects.get(pk=parent.pk)
        check_room(topic, len(parent.line) + 1 if parent else 1, parent)
        if child_named(parent, topic.name) not in (None, topic):
            raise ValueError(_("There is a topic of that name there already."))
        old = topic.children_lineage
        topic.parent, topic.lineage = parent, parent.children_lineage if parent else "/"
        topic.save(update_fields=["parent", "lineage"])
        Topic.objects.filter(lineage__startswith=old).update(
            lineage=Concat(Value(topic.children_lineage), Substr("lineage", len(old) + 1))
        )
        announce()


def check_room(topic: Topic, level: int, under: Topic | None) -> None:
    if under and topic.pk in under.line:
        raise ValueError(_("A topic cannot go into itself or one of its sub-topics."))
    below = Topic.objects.filter(lineage__startswith=topic.children_lineage)
    levels = (lineage.count("/") for lineage in below.values_list("lineage", flat=True))
    if level + max(levels, default=len(topic.line)) - len(topic.line) > DEEPEST:
        raise ValueError(_("Topics can be at most %d levels deep.") % DEEPEST)


def announce() -> None:
    count_links.later()
    revisions.advance(FILINGS)
    revisions.advance(LABELS)
