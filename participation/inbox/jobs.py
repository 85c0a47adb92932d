"""Telling authors that a post does well. A job looks, so that a vote does no more work."""

import time
from collections import Counter
from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef
from django.utils import timezone

from content.models import Item
from participation.inbox.models import Notice, Reason
from runtime.jobs import job
from runtime.limits import DAY, MINUTE

MILESTONES = (5, 25, 100, 500)
HIT_AVERAGE = 7.5
# An import of votes, or a chat's whole past being voted on, must not fill an inbox.
MOST_IN_A_DAY = 3


@job(every=15 * MINUTE)
def tell_of_hits() -> None:
    """An item has one such notice, which comes back to the top at each milestone."""
    now = timezone.now()
    hits = Notice.objects.filter(reason=Reason.HIT)
    lately = hits.filter(created__gt=now - timedelta(days=1))
    sent = Counter(dict(lately.values_list("member").annotate(Count("pk"))))
    liked = Item.objects.published().filter(
        tallied_at__gt=time.time() - DAY,
        uploader__is_active=True,
        uploader__is_unclaimed=False,
        vote_sum__gte=F("vote_count") * HIT_AVERAGE,
        weighted_sum__gte=F("weight_sum") * HIT_AVERAGE,
    )
    for votes in reversed(MILESTONES):
        told = hits.filter(item=OuterRef("pk"), votes__gte=votes)
        reached = liked.filter(~Exists(told), vote_count__gte=votes).order_by("-score", "pk")
        for item_id, member_id in list(reached.values_list("pk", "uploader")):
            if sent[member_id] < MOST_IN_A_DAY:
                sent[member_id] += 1
                news = {"member_id": member_id, "votes": votes, "created": now, "unread": True}
                Notice.objects.update_or_create(item_id=item_id, reason=Reason.HIT, defaults=news)
