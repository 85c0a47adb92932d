"""Who gets which push message. Each is put into words when it is sent, so none is out of date."""

from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from content.visibility import is_veiled
from members.models import SiteSettings
from members.sessions import is_signed_in
from members.visitors import Request
from participation.inbox.models import Notice, Reason
from participation.notifications import sending
from participation.notifications.models import PushSubscription
from runtime.jobs import job
from runtime.pacing import paced
from runtime.reversing import url
from voting.daily.progress import has_played_today
from voting.item_pools import ALL_SUBJECTS, pool_of

PUSHED_REASONS = (Reason.REPLY, Reason.MENTION, Reason.OWN_ITEM)
LONGEST_QUOTE = 140
MOST_FAILURES = 5


def tie_to_session(request: Request, **signal: Any) -> None:
    """What a browser asked for before it signed in must also end when it signs out."""
    # A sign-in by a script has no visitor.
    if hasattr(request, "visitor") and request.visitor.pk:
        untied = request.visitor.push_subscriptions.filter(session=None)
        untied.update(session=request.session.session_key)


def queue_replies(notices: list[Notice], **signal: Any) -> None:
    by_member = {
        notice.member_id: notice.pk for notice in notices if notice.reason in PUSHED_REASONS
    }
    asking = PushSubscription.objects.filter(replies=True, session__member__in=by_member)
    for pk, member_id in asking.values_list("pk", "session__member"):
        push.later(pk, by_member[member_id])


def queue_reminders() -> None:
    """Of today's five, once a day for each browser."""
    today = SiteSettings.current().today()
    due = PushSubscription.objects.filter(
        Q(reminded_on=None) | Q(reminded_on__lt=today), daily=True
    )
    for some in paced(list(due.values_list("pk", flat=True))):
        with transaction.atomic():
            PushSubscription.objects.filter(pk__in=some).update(reminded_on=today)
            for pk in some:
                push.later(pk, None)


@job(lane="outgoing")
def push(subscription_id: int, notice_id: int | None, tries: int = 0) -> None:
    """A notice from the inbox, or else the reminder of today's five."""
    from participation.notifications.web_push import send

    row = PushSubscription.objects.filter(pk=subscription_id)
    if (subscription := row.select_related("visitor__member").first()) is None:
        return
    if subscription.session_id and not is_signed_in(
        subscription.session_id, subscription.visitor.member
    ):
        row.delete()
        return
    with translation.override(subscription.visitor.preferences.language or subscription.language):
        message = _reply(subscription, notice_id) if notice_id else _reminder(subscription)
    if message is None:
        return
    try:
        send(subscription, message)
    except sending.RefusedError:
        row.delete()
    except sending.UnavailableError:
        if tries < len(sending.RETRY_SECONDS):
            push.later(subscription_id, notice_id, tries + 1, delay=sending.RETRY_SECONDS[tries])
        else:
            row.update(failures=F("failures") + 1)
            row.filter(failures__gte=MOST_FAILURES).delete()
    else:
        row.filter(failures__gt=0).update(failures=0)


def _reply(subscription: PushSubscription, notice_id: int) -> dict[str, str] | None:
    visitor = subscription.visitor
    unread = Notice.objects.current().filter(member=visitor.member_id or 0, unread=True)
    notice = unread.filter(pk=notice_id).select_related("comment__item").first()
    if not (notice and notice.comment and subscription.replies):
        return None
    comment = notice.comment
    is_hidden = is_veiled(comment.item, visitor.preferences)
    return {
        "title": notice.headline,
        "body": "" if is_hidden else Truncator(comment.text).chars(LONGEST_QUOTE),
        "url": comment.get_absolute_url(),
    }


def _reminder(subscription: PushSubscription) -> dict[str, str] | None:
    site, visitor = SiteSettings.current(), subscription.visitor
    may_come_in = visitor.member.is_active if visitor.member else not site.is_private
    if not (subscription.daily and may_come_in) or has_played_today(visitor):
        return None
    if not len(pool_of(ALL_SUBJECTS)):
        return None
    return {"title": site.name, "body": _("Today’s five are ready."), "url": url("daily:today")}
