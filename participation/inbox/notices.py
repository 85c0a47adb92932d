"""Filling the inbox, and keeping the mark in the header true."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.comments.models import Block
from directory.edits import Edit
from members.models import Member
from participation.challenges.models import Reply
from participation.inbox.models import Notice, Reason
from participation.moderation.banning import BAN
from participation.moderation.decisions import APPROVE, APPROVE_MATURE, MARK_MATURE, REMOVE
from participation.moderation.merging import MERGE
from participation.moderation.models import Action
from participation.moderation.reuploads import HOLD_BACK

DECISION_HEADLINES = {
    APPROVE: _("A moderator approved your post."),
    APPROVE_MATURE: _("A moderator approved your item, for grown-ups."),
    REMOVE: _("A moderator removed your post."),
    MARK_MATURE: _("A moderator marked your item as for grown-ups."),
    MERGE: _("Your item was here already, so a moderator merged the two."),
    HOLD_BACK: _("Your upload looks like one that was removed, so it waits for a moderator."),
    Edit.FILE: _("An editor put your link in the directory."),
    Edit.KEEP_OUT: _("An editor kept your link out of the directory."),
    BAN: _("A moderator closed your account."),
}


def tell_of_action(action: Action) -> None:
    """Undoing it brings the notice back to the top, unread. A ban's parts have none."""
    if action.member_id is not None and action.verb in DECISION_HEADLINES and not action.part_of_id:
        news = {"member_id": action.member_id, "created": timezone.now(), "unread": True}
        Notice.objects.update_or_create(action=action, defaults=news)


def tell_of_answer(reply: Reply) -> None:
    """A challenge's maker has a notice of each finished reply, until it is withdrawn."""
    maker, friend = reply.challenge.maker.member_id, reply.friend.member_id
    if reply.is_withdrawn:
        Notice.objects.filter(answer=reply).delete()
    elif maker and not Block.objects.filter(member=maker, blocked=friend or 0).exists():
        news = {"member_id": maker, "reason": Reason.CHALLENGE}
        Notice.objects.get_or_create(answer=reply, defaults=news)


def mark_read(member: Member, notice_ids: Collection[int] | None = None) -> None:
    """All of them, unless some are named."""
    unread = member.notices.filter(unread=True)
    (unread if notice_ids is None else unread.filter(pk__in=notice_ids)).update(unread=False)
    refresh_marks([member.pk])
    member.refresh_from_db(fields=["has_unread"])


@transaction.atomic
def refresh_marks(member_ids: Collection[int]) -> None:
    rows = Member.objects.filter(pk__in=member_ids).order_by("pk")
    # The lock comes first, so that the look at the notices sees those of whoever held it.
    if rows.select_for_update(no_key=True).values_list("pk"):
        unread = Notice.objects.current().filter(member=OuterRef("pk"), unread=True)
        rows.update(has_unread=Exists(unread))
