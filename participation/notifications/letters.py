"""The weekly letter: the best that a member missed, picked for their taste."""

from datetime import datetime, timedelta

import numpy as np
from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.crypto import constant_time_compare, salted_hmac

from content.display import items_for
from content.models import Item
from members.emails import has_confirmed_email
from members.mail import send_later
from members.models import SiteSettings, Visitor
from members.visitors import visitor_of
from participation.notifications.models import LetterSubscription
from participation.sharing.previews import preview_of
from runtime.reversing import url
from voting.history import history_of
from voting.listing import best_of
from voting.next_item import may_offer
from voting.taste.predicting import predict

HOUR_ON_SUNDAY = 10
WEEK = timedelta(days=7)
CANDIDATES = 300
PICKS = 5


def send_due_letters() -> None:
    if not settings.MAIL_CONFIGURED:
        return
    due = LetterSubscription.objects.filter(covered_until__lt=_last_sending_time())
    for subscription in list(due.filter(member__is_active=True).select_related("member")):
        visitor, now = visitor_of(subscription.member), timezone.now()
        items = missed_by(visitor, since=min(subscription.covered_until, now - WEEK))
        with transaction.atomic():
            # They may have unsubscribed meanwhile, or another worker may have been quicker.
            is_due = due.filter(pk=subscription.pk).update(covered_until=now)
            if is_due and items and has_confirmed_email(subscription.member):
                with translation.override(visitor.preferences.language or subscription.language):
                    _send(subscription, items)


def missed_by(visitor: Visitor, since: datetime) -> list[Item]:
    voted = set(history_of(visitor).item_ids.tolist())
    best = best_of(visitor.preferences, since, limit=CANDIDATES + len(voted))
    unvoted = items_for([pk for pk in best if pk not in voted][:CANDIDATES], visitor.preferences)
    items = [item for item in unvoted if may_offer(visitor, item)]
    if not items:
        return []
    order = np.argsort(-predict(visitor, items).expected, kind="stable")
    return [items[position] for position in order[:PICKS]]


def member_id_in(token: str) -> int | None:
    member_id = token.partition("-")[0]
    return int(member_id) if constant_time_compare(token, _token(member_id)) else None


def unsubscribe_path(member_id: int) -> str:
    return url("notifications:unsubscribe", _token(str(member_id)))


def _token(member_id: str) -> str:
    """Short, because a long mail header is folded in a way that mail programs do not read."""
    digest = salted_hmac("unsubscribe", member_id, algorithm="sha256").hexdigest()
    return f"{member_id}-{digest[:16]}"


def _send(subscription: LetterSubscription, items: list[Item]) -> None:
    member = subscription.member
    send_later(
        member.email,
        "notifications/letter.txt",
        member=member,
        unsubscribe_url=settings.SITE_URL + unsubscribe_path(member.pk),
        picks=[
            (preview_of(item).title, settings.SITE_URL + item.get_absolute_url()) for item in items
        ],
    )


def _last_sending_time() -> datetime:
    site = SiteSettings.current()
    sunday = site.today() - timedelta(days=site.today().isoweekday() % 7)
    time = site.midnight(sunday) + timedelta(hours=HOUR_ON_SUNDAY)
    return time if time <= timezone.now() else time - WEEK
