"""Anyone can ask a moderator to look at an item or a comment."""

from django.utils import timezone

from content.comments.models import Comment
from content.models import Item
from members.visitors import Request, stored_visitor
from participation.moderation.models import Report
from runtime.addresses import client_key
from runtime.limits import HOUR, RateLimit

PER_VISITOR = RateLimit("reports", 30, HOUR)
# Cookies are free, but a classroom shares an address.
PER_ADDRESS = RateLimit("reports-address", 100, HOUR)


def report(request: Request, reported: Item | Comment, reason: str, note: str) -> None:
    """A visitor's second report replaces their first. No number of reports hides anything."""
    PER_VISITOR.hit(request.visitor.key)
    PER_ADDRESS.hit(client_key(request))
    Report.objects.update_or_create(
        visitor=stored_visitor(request),
        item=reported if isinstance(reported, Item) else None,
        comment=reported if isinstance(reported, Comment) else None,
        defaults={"reason": reason, "note": note, "created": timezone.now(), "settled_by": None},
    )
