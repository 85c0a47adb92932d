"""Muting a thread and blocking a member. Nobody else learns of either."""

from django.db.models import Q
from django.utils.translation import gettext as _

from content.comments.models import Block, MutedThread
from content.merges import family
from content.models import Item
from members.models import Member
from runtime.refusals import Refusal


def has_muted(member: Member, item: Item) -> bool:
    return member.muted_threads.filter(item__in=family(item.pk)).exists()


def set_muted(member: Member, item: Item, *, muted: bool) -> None:
    if muted:
        MutedThread.objects.get_or_create(member=member, item=item)
    else:
        member.muted_threads.filter(item__in=family(item.pk)).delete()


def blocked_ids(member: Member | None) -> set[int]:
    return set(member.blocks.values_list("blocked", flat=True)) if member else set()


def ids_across_a_block(member_id: int) -> set[int]:
    """Those whom they have blocked, and those who have blocked them."""
    blocks = Block.objects.filter(Q(member=member_id) | Q(blocked=member_id))
    return {pk for pair in blocks.values_list("member", "blocked") for pk in pair} - {member_id}


def set_blocked(member: Member, other: Member, *, blocked: bool) -> None:
    if other.pk == member.pk:
        raise Refusal(_("You cannot block yourself."))
    if blocked:
        Block.objects.get_or_create(member=member, blocked=other)
    else:
        member.blocks.filter(blocked=other).delete()
