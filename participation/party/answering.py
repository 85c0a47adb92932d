"""A player's turn. The first answer stands, so a double tap changes nothing."""

from django.utils.translation import gettext as _

from participation.party.flow import close_phase, is_complete
from participation.party.models import Guest, Party
from participation.party.room import Room, Task, locked
from runtime.refusals import Refusal


def answer(
    party: Party, visitor_id: int, seen: str, task: Task, given: int | str
) -> tuple[Room, bool]:
    """Store a vote, guess, caption or pick. Returns the room, and whether the answer was new."""
    with locked(party) as room:
        guest = room.guests.get(visitor_id)
        if room.seen != seen or room.item is None:
            if _is_repeat(room, visitor_id, seen, task):
                return room, False
            raise Refusal(_("Too late! The party has moved on."), status=409)
        if guest is None or room.task_of(guest) != task:
            return room, False
        _store(room, guest, task, given)
        _wake(guest)
        if is_complete(room):
            close_phase(room)
        else:
            room.save(redraw=False)
    return room, True


def come_back(party: Party, visitor_id: int) -> Room:
    """Have the others wait for this player again."""
    with locked(party) as room:
        if (guest := room.guests.get(visitor_id)) and guest.is_away:
            _wake(guest)
            room.save(redraw=False)
    return room


def _store(room: Room, guest: Guest, task: Task, given: int | str) -> None:
    assert room.round
    pk = guest.visitor_id
    if task == "write":
        room.captions[pk] = room.round.captions.create(visitor_id=pk, text=given)
    elif task == "vote":
        room.answers[pk] = room.round.answers.create(visitor_id=pk, value=given)
    elif task == "guess":
        room.answers[pk].guess = int(given)
        room.answers[pk].save(update_fields=["guess"])
    elif given in {each.number for author, each in room.captions.items() if author != pk}:
        room.answers[pk] = room.round.answers.create(visitor_id=pk, pick=given)
    else:
        raise Refusal(_("Pick one of the others’ captions."))


def _is_repeat(room: Room, visitor_id: int, seen: str, task: Task) -> bool:
    """Whether this is the second tap of the answer that ended the phase."""
    if not room.round or not seen.startswith(f"{room.round.pk}-"):
        return False
    if task == "write":
        return visitor_id in room.captions
    given = room.answers.get(visitor_id)
    return given is not None and (task != "guess" or given.guess is not None)


def _wake(guest: Guest) -> None:
    if guest.is_away:
        guest.is_away = False
        guest.save(update_fields=["is_away"])
