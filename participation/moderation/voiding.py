"""A vote is void for as long as a ban or a voided burst covers it."""

from django.db import transaction

from members.models import Member, Visitor
from participation.moderation.decisions import Overtaken
from participation.moderation.models import Action, Burst
from voting.amending import set_void
from voting.models import Vote

VOID_BURST, KEEP_BURST = "void_burst", "keep_burst"


def void_votes_of(member_id: int) -> None:
    Visitor.objects.filter(member=member_id).update(void=True)
    set_void(Vote.objects.filter(visitor__member=member_id), True)


def restore_votes_of(member_id: int) -> None:
    Visitor.objects.filter(member=member_id).update(void=False)
    theirs = Vote.objects.filter(visitor__member=member_id)
    voided = Burst.objects.filter(settled_by__verb=VOID_BURST).values_list("vote_ids", flat=True)
    in_bursts = {vote_id for vote_ids in voided for vote_id in vote_ids}
    still_void = in_bursts.intersection(theirs.values_list("pk", flat=True))
    set_void(theirs.exclude(pk__in=still_void), False)


def settle_burst(burst: Burst, moderator: Member, *, void: bool) -> Action:
    with transaction.atomic():
        row = Burst.objects.filter(pk=burst.pk, settled_by=None)
        current = row.select_for_update(no_key=True).first()
        if current is None:
            raise Overtaken
        verb = VOID_BURST if void else KEEP_BURST
        action = Action.objects.create(verb=verb, moderator=moderator, item_id=current.item_id)
        row.update(settled_by=action)
    if void:
        set_void(Vote.objects.filter(pk__in=current.vote_ids), True)
    return action


def reopen_burst(action: Action) -> None:
    for burst in action.bursts.all():
        set_void(Vote.objects.filter(pk__in=burst.vote_ids, visitor__void=False), False)
    action.bursts.update(settled_by=None)
