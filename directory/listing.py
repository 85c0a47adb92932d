"""Adding links, and taking them off the list."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from directory.counts import count_links
from directory.filing import MEMBER_CONFIDENCE
from directory.link_urls import url_key
from directory.models import LABELS, FiledBy, Link, LinkStatus, Review
from members.models import Member
from members.trust import needs_approval
from runtime import revisions
from runtime.limits import DAY, RateLimit
from runtime.pacing import paced
from runtime.queries import fetch
from runtime.refusals import Refusal

SUGGESTIONS = RateLimit("links", 30, DAY)
KEPT_IN_ORDER = 5000


class NewLink(NamedTuple):
    url: str  # From `clean_url`.
    title: str = ""
    description: str = ""
    topic_id: int | None = None


def add_links(links: Sequence[NewLink]) -> list[int]:
    """List links in bulk, and return the positions of those whose URL was there already.

    Those with a topic become labels. Call `finish_adding` after the last batch.
    """
    keys = [url_key(link.url) for link in links]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    rows = [
        (key, link.url, link.title[:200], link.description[:500], link.topic_id, now)
        + ((FiledBy.IMPORT, 1, Review.NONE) if link.topic_id else (0, 0, Review.UNCHECKED))
        for key, link in zip(keys, links, strict=True)
    ]
    if len(rows) > KEPT_IN_ORDER:  # In key order, each commit rewrites far fewer index pages.
        rows.sort(key=itemgetter(0))
    added: set[int] = set()
    for some in paced(rows, most=3000):
        inserted = fetch(
            "INSERT INTO directory_link (key, url, title, description, topic_id, created, "
            "filed_by, confidence, review, page_text, status, failures) VALUES "
            + ", ".join([f"({'%s, ' * 9}'', '{LinkStatus.LISTED}', 0)"] * len(some))
            + " ON CONFLICT (key) DO NOTHING RETURNING key",
            [value for row in some for value in row],
        )
        added.update(key for (key,) in inserted)
    repeats = []
    for position, key in enumerate(keys):
        if key in added:
            added.remove(key)
        else:
            repeats.append(position)
    return repeats


def note_change(links: Iterable[Link]) -> None:
    """After links were reworded, hidden or deleted: recount, and unlearn what they taught."""
    count_links.later()
    if any(link.filed_by >= FiledBy.IMPORT for link in links):
        with transaction.atomic():
            revisions.advance(LABELS)


def finish_adding() -> None:
    """Count the links, and ask for a training."""
    count_links()
    with transaction.atomic():
        revisions.advance(LABELS)


def suggest_link(member: Member, new: NewLink) -> Link:
    """A new member's link waits for an editor. Without a topic, the worker files it."""
    SUGGESTIONS.hit(member.pk)
    waits = needs_approval(member)
    link, created = Link.objects.get_or_create(
        key=url_key(new.url),
        defaults={
            **new._asdict(),
            "suggested_by": member,
            "status": LinkStatus.WAITING if waits else LinkStatus.LISTED,
            "review": Review.SUGGESTED if waits else Review.UNCHECKED,
            "filed_by": FiledBy.MEMBER if new.topic_id else FiledBy.NOBODY,
            "confidence": MEMBER_CONFIDENCE if new.topic_id else 0,
        },
    )
    if not created:
        raise Refusal(_("Someone has suggested this address already."), status=409)
    count_links.later()
    return link
