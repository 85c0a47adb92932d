"""A party as it stands now. Each part is read from the database when it is first needed.

Every answer and redraw reads it, so the queries are plain SQL, like those of a vote.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Literal

from django.db import transaction
from django.http import Http404

from content.display import item_or_404
from content.models import Item
from members.models import Visitor
from participation.party.models import Answer, Caption, Guest, Party, Phase, Round, RoundKind
from runtime.queries import locking, placeholders, select

Task = Literal["vote", "guess", "write", "pick"]


class Room:
    def __init__(self, party: Party) -> None:
        self.party = party

    @cached_property
    def guests(self) -> dict[int, Guest]:
        """By visitor id, in order of arrival."""
        guests = select(Guest, "party_id = %s AND NOT is_removed ORDER BY id", [self.party.pk])
        return {guest.visitor_id: guest for guest in guests}

    @cached_property
    def visitors(self) -> list[Visitor]:
        """Those behind the guests, for their preferences and tastes."""
        ids = list(self.guests)
        return select(Visitor, f"id IN ({placeholders(ids)})", ids) if ids else []

    @cached_property
    def round(self) -> Round | None:
        """None in the lobby and at the awards."""
        if self.party.is_over:
            return None
        latest = "party_id = %s ORDER BY game DESC, number DESC LIMIT 1"
        return next(iter(select(Round, latest, [self.party.pk])), None)

    @cached_property
    def item(self) -> Item | None:
        """The round's item, or the one that it was merged into. None if it has gone."""
        try:
            return item_or_404(self.round.item_id or 0) if self.round else None
        except Http404:
            return None

    @cached_property
    def answers(self) -> dict[int, Answer]:
        """By visitor id."""
        answers = select(Answer, "round_id = %s ORDER BY id", [self.round.pk]) if self.round else ()
        return {each.visitor_id: each for each in answers if each.visitor_id in self.guests}

    @cached_property
    def captions(self) -> dict[int | None, Caption]:
        """By visitor id, and Freddy's under None."""
        if not self.round or self.round.kind != RoundKind.CAPTION:
            return {}
        captions = select(Caption, "round_id = %s ORDER BY number", [self.round.pk])
        return {each.visitor_id: each for each in captions}

    @property
    def players(self) -> list[Guest]:
        return [guest for guest in self.guests.values() if guest.name]

    @property
    def phase(self) -> str:
        return self.round.phase if self.round else "awards" if self.party.is_over else "lobby"

    @property
    def seen(self) -> str:
        """What forms send back, so that a late tap does not act on the next round."""
        return f"{self.round.pk if self.round else self.party.game}-{self.phase}"

    @property
    def is_open(self) -> bool:
        """Whether the round takes answers."""
        return self.phase in (Phase.VOTING, Phase.WRITING, Phase.PICKING)

    @property
    def is_paused(self) -> bool:
        return self.round is not None and self.party.deadline is None

    @property
    def seconds_left(self) -> float | None:
        return None if self.party.deadline is None else max(0, self.party.deadline - time.time())

    @cached_property
    def spotlight(self) -> Guest | None:
        wanted = self.round.spotlight_id if self.round else None
        return next((player for player in self.players if player.pk == wanted), None)

    @property
    def has_answers(self) -> bool:
        return bool(self.captions if self.phase == Phase.WRITING else self.answers)

    @property
    def awaited(self) -> list[Guest]:
        return [player for player in self.players if not player.is_away and self.task_of(player)]

    def task_of(self, guest: Guest) -> Task | None:
        """What the guest has yet to do in this phase."""
        if not guest.name or not self.is_open:
            return None
        if self.phase == Phase.WRITING:
            return None if guest.visitor_id in self.captions else "write"
        answer = self.answers.get(guest.visitor_id)
        if self.phase == Phase.PICKING:
            return "pick" if not answer and self.captions.keys() - {guest.visitor_id} else None
        if not answer:
            return "vote"
        return "guess" if answer.guess is None and self.spotlight not in (None, guest) else None

    def viewers_at(self, visitor: Visitor) -> list[Visitor]:
        """Whose preferences hold on this guest's screen. Everyone looks at the big one."""
        return [visitor] if self.guests[visitor.pk].name else self.visitors

    def may_lead(self, guest: Guest) -> bool:
        """The host may, and so may the first player who is awake, in case the host has gone."""
        return guest.is_host or guest == next((p for p in self.players if not p.is_away), None)

    def save(self, *, redraw: bool) -> None:
        """The big screen follows every change. With `redraw`, the phones do too."""
        party = self.party
        party.revision += 1
        party.step += redraw
        party.awaited, party.changed_at = len(self.awaited), time.time()
        party.save()


def guest_at(visitor: Visitor, code: str) -> Guest | None:
    """Their place at the party with this code."""
    theirs = "party_id = %s AND visitor_id = %s AND NOT is_removed"
    for party in select(Party, "code = %s", [code]):
        for guest in select(Guest, theirs, [party.pk, visitor.pk]):
            guest.party = party
            return guest
    return None


@contextmanager
def locked(party: Party) -> Iterator[Room]:
    """A transaction in which nobody else can change the party."""
    with transaction.atomic():
        found = select(Party, f"id = %s{locking()}", [party.pk])
        if not found:
            raise Http404
        yield Room(found[0])
