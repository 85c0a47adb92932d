"""A vote is void for as long as a ban or a voided burst covers it.

Decisions change only the voter's or the burst's row. A job then makes the votes agree.
"""

from django.db.models import QuerySet

from members.models import Member
from participation.moderation import conflicts, log
from participation.moderation.log import Finish
from participation.moderation.models import Action, Burst
from runtime.jobs import job
from voting.amending import set_void
from voting.models import Vote

VOID_BURST, KEEP_BURST = "void_burst", "keep_burst"
IDS_PER_QUERY = 10_000


def settle_burst(burst_id: int, moderator: Member, *, void: bool) -> Action:
    with log.atomic():
        burst = Burst.objects.filter(pk=burst_id).select_for_update(no_key=True).first()
        if burst is None:
            raise conflicts.deleted()
        if burst.settled_by_id:
            raise conflicts.dealt_with(Action.objects.filter(pk=burst.settled_by_id))
        verb = VOID_BURST if void else KEEP_BURST
        burst.settled_by = Action.objects.create(
            verb=verb, moderator=moderator, item_id=burst.item_id
        )
        burst.save(update_fields=["settled_by"])
        finish = update_burst_votes.ensure(burst.pk)
    finish()
    return burst.settled_by


def reopen_burst(action: Action) -> Finish:
    if (burst := action.bursts.first()) is None:
        raise conflicts.deleted()
    action.bursts.update(settled_by=None)
    return update_burst_votes.ensure(burst.pk)


@job(lane="moderation", attempts=10)
def update_burst_votes(burst_id: int) -> None:
    if burst := Burst.objects.filter(pk=burst_id).first():
        _update(Vote.objects.filter(pk__in=burst.vote_ids))


@job(lane="moderation", attempts=10)
def update_member_votes(member_id: int) -> None:
    _update(Vote.objects.filter(visitor__member=member_id))


def _update(votes: QuerySet[Vote]) -> None:
    """Looks again after writing, since a moderator may have decided otherwise meanwhile."""
    while wrong := _wrongly_marked(votes)[:IDS_PER_QUERY]:
        for void in (True, False):
            set_void(Vote.objects.filter(pk__in=[pk for pk, was in wrong if was != void]), void)


def _wrongly_marked(votes: QuerySet[Vote]) -> list[tuple[int, bool]]:
    voided = Burst.objects.filter(settled_by__verb=VOID_BURST).values_list("vote_ids", flat=True)
    in_bursts = {vote_id for vote_ids in voided for vote_id in vote_ids}
    return [
        (pk, void)
        for pk, void, voter_is_void in votes.values_list("pk", "void", "visitor__void")
        if void != (voter_is_void or pk in in_bursts)
    ]
