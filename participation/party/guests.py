"""Hosting, joining and leaving."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from members.models import Visitor
from members.names import name_key
from participation.party.codes import new_code
from participation.party.models import MOST_PLAYERS, Answer, Caption, Guest, Party
from participation.party.room import Room, locked
from runtime.refusals import Refusal

# One for each player. They are those of Freddy's faces that differ most when small.
FACES = (
    "angel", "champion", "chef", "coffee", "comedian", "cool", "dancing", "detective", "devil",
    "fortune-teller", "gift", "idea", "in-love", "listening", "partying", "popcorn", "posh",
    "postman", "professor", "starstruck",
)  # fmt: skip


def host(visitor: Visitor, **options: Any) -> Party:
    code = new_code()
    with suppress(IntegrityError), transaction.atomic():
        party = Party.objects.create(code=code, **options)
        party.guests.create(visitor=visitor, is_host=True)
        return party
    if not Party.objects.filter(code=code).exists():
        raise Refusal(_("That did not get through."), status=409)
    return host(visitor, **options)


def join(party: Party, visitor: Visitor, name: str) -> Room:
    """At any time. A host who gives a name plays too."""
    with locked(party) as room:
        guest = party.guests.filter(visitor=visitor).first() or Guest(party=party, visitor=visitor)
        if guest.is_removed:
            raise Refusal(_("You were removed from this party."), status=403)
        if guest.name:
            return room
        if len(room.players) >= MOST_PLAYERS:
            full = _("This party is full: it has room for %(most)d players.")
            raise Refusal(full % {"most": MOST_PLAYERS}, status=409)
        if name_key(name) in {name_key(player.name) for player in room.players}:
            raise Refusal(_("Someone at this party has that name already."), status=409)
        taken = {player.face for player in room.players}
        # In order, because faces that are next to each other have different colours.
        first = party.pk % len(FACES)
        free = (face for face in FACES[first:] + FACES[:first] if face not in taken)
        guest.name, guest.face = name, next(free)
        guest.save()
        room.guests[visitor.pk] = guest
        room.save(redraw=not room.round)
    return room


def leave(party: Party, guest_id: int, *, for_good: bool = False) -> Room:
    """The party no longer sees their name or answers. `for_good`, they cannot join again."""
    with locked(party) as room:
        row = party.guests.filter(pk=guest_id, is_removed=False)
        if guest := row.first():
            for model in (Answer, Caption):
                model.objects.filter(round__party=party, visitor=guest.visitor_id).delete()
            if for_good:
                row.update(is_removed=True)
            else:
                row.delete()
            room.save(redraw=True)
    return room
