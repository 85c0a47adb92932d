"""Moving and deleting topics. The worker then trains the nodes that the change touches."""

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat, Substr
from django.utils.translation import gettext as _

from content.models import Status
from directory.counts import count_links
from directory.models import FILINGS, LABELS, TOPICS, FiledBy, Filing, Link, LinkStatus, Topic
from directory.topics import DEEPEST, check_names_free, delete_if_empty
from runtime import revisions


def move_topic(topic: Topic, parent: Topic | None) -> None:
    """ValueError says why it cannot go there."""
    with transaction.atomic():
        revisions.advance(TOPICS)
        topic.refresh_from_db()
        parent = parent and Topic.objects.get(pk=parent.pk)
        check_room(topic, len(parent.line) + 1 if parent else 1, parent)
        check_names_free(parent, [topic.name, *topic.translations.values()], topic)
        old = topic.children_lineage
        topic.parent, topic.lineage = parent, parent.children_lineage if parent else "/"
        topic.save(update_fields=["parent", "lineage"])
        Topic.objects.filter(lineage__startswith=old).update(
            lineage=Concat(Value(topic.children_lineage), Substr("lineage", len(old) + 1))
        )
        announce()


@transaction.atomic
def delete_topic(topic: Topic) -> None:
    """ValueError says why it stays. What was removed from it is filed afresh if it comes back."""
    unfiled = {"topic": None, "filed_by": FiledBy.NOBODY, "confidence": 0}
    gone = (Status.REMOVED, Status.MERGED)
    Filing.objects.filter(topic=topic, item__status__in=gone).update(**unfiled)
    Link.objects.filter(topic=topic, status=LinkStatus.HIDDEN).update(topic=None)
    if not delete_if_empty(topic):
        raise ValueError(_("Only an empty topic can be deleted. Merge it into another instead."))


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
