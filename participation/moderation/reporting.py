"""Anyone can ask a moderator to look at an item or a comment."""

from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from content.comments.models import Comment
from content.models import Item
from content.redirects import pre_redirect
from members.visitors import Request, stored_visitor
from participation.moderation.contributions import Contribution, words_of
from participation.moderation.models import Report
from runtime.client_ips import client_key
from runtime.limits import HOUR, RateLimit

LONGEST_QUOTE = 5000
PER_VISITOR = RateLimit("reports", 30, HOUR)
# Cookies are free, but a classroom shares an IP.
PER_IP = RateLimit("reports-ip", 100, HOUR)


def report(request: Request, reported: Item | Comment, reason: str, note: str) -> None:
    """A visitor's second report replaces their first. No number of reports hides anything."""
    PER_VISITOR.hit(request.visitor.key)
    PER_IP.hit(client_key(request))
    Report.objects.update_or_create(
        visitor=stored_visitor(request),
        item=reported if isinstance(reported, Item) else None,
        comment=reported if isinstance(reported, Comment) else None,
        defaults={
            "reason": reason,
            "note": note,
            "quote": quote_of(reported),
            "created": timezone.now(),
            "settled_by": None,
        },
    )


def quote_of(contribution: Contribution) -> str:
    """Kept with a report, since its author may rewrite it before a moderator looks."""
    return words_of(contribution)[:LONGEST_QUOTE]


@receiver(pre_redirect)
def forget_quotes(instance: Item, **signal: Any) -> None:
    """The reports and bursts of a deleted repost stay, without its words."""
    instance.reports.update(quote="")
    instance.bursts.update(item=instance.merged_into_id)
