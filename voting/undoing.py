"""Undoing the last thing that a visitor did to a vote: casting, changing or withdrawing it."""

from typing import NamedTuple

from django.core import signing
from django.utils.translation import gettext as _

from content.merges import kept_ids
from members.models import Visitor
from members.visitors import Request
from runtime.refusals import Refusal
from voting.casting import cast_from, withdraw_from
from voting.history import history_of
from voting.merging import move_votes
from voting.models import Vote


class StaleVote(Refusal):
    status = 409

    def __init__(self) -> None:
        super().__init__(_("That vote is no longer as the page showed it, so nothing was changed."))


class FormerVote(NamedTuple):
    """A vote as it was before a change or a withdrawal. Signed, since time earns standing."""

    item_id: int
    value: int
    time: float
    origin: int | None = None

    def signed_for(self, visitor: Visitor) -> str:
        return signing.Signer(salt=visitor.key).sign_object(self)

    @classmethod
    def unsigned(cls, token: str, visitor: Visitor) -> "FormerVote | None":
        try:
            return cls(*signing.Signer(salt=visitor.key).unsign_object(token))
        except signing.BadSignature:
            return None


def version_of(visitor: Visitor, item_id: int) -> str:
    """Forms carry it, and it differs once the vote has changed in any way."""
    history = history_of(visitor)
    return f"{history.value_for(item_id)}@{history.time_of(item_id)}"


def vote_as_seen(visitor: Visitor, item_id: int, version: str | None) -> Vote:
    """Their vote, also if a merge has moved it, unless it has changed since `version`."""
    kept_id = kept_ids([item_id])[item_id]
    vote = Vote.objects.filter(visitor=visitor.pk or 0, item=kept_id).first()
    if vote is None or version not in (None, version_of(visitor, kept_id)):
        raise StaleVote
    return vote


def is_last_change(visitor: Visitor, former: FormerVote) -> bool:
    """Whether Undo would bring this back."""
    votes = Vote.objects.filter(visitor=visitor.pk or 0, item=former.item_id)
    return votes.filter(earlier_value=former.value, earlier_time=former.time).exists()


def undo_vote(request: Request, vote: Vote) -> int | None:
    """Bring back and return what the vote replaced, which may be no vote."""
    if vote.earlier_value is None:
        withdraw_from(request, vote.item_id)
    else:
        value, time = vote.earlier_value, vote.earlier_time
        cast_from(request, vote.item_id, value, at=time, if_voted="restore")
    return vote.earlier_value


def undo_withdrawal(request: Request, token: str) -> int:
    if (former := FormerVote.unsigned(token, request.visitor)) is None:
        raise StaleVote
    receipt = cast_from(request, former.item_id, former.value, at=former.time, if_voted="refuse")
    if (cast_on := former.origin or former.item_id) != receipt.item.pk:
        Vote.objects.filter(visitor=request.visitor, item=receipt.item).update(origin=cast_on)
        move_votes(receipt.item.pk)
    return former.value
