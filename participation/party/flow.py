"""How a party moves from one phase to the next.

    lobby → voting ────────────→ revealed → the next round, or the awards
          ↘ writing → picking ↗

Each function that takes a `Room` returns the room as it is afterwards. Of several requests that
try the same move, the first makes it, and the others find that `Room.seen` has changed.
"""

import random
import time
from collections import Counter
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from content.merges import kept_ids
from content.models import Item
from members.models import Visitor
from participation.party.models import Caption, Guest, Party, Phase, Round, RoundKind
from participation.party.picks import is_by_any, pick_item, pick_picture, suits_all
from participation.party.results import points_of, winning_captions
from participation.party.room import Room, locked

VOTE, SPOTLIGHT, CAPTION = RoundKind.VOTE, RoundKind.SPOTLIGHT, RoundKind.CAPTION
PROGRAMME = (VOTE, SPOTLIGHT, VOTE, CAPTION, SPOTLIGHT)

SECONDS = {Phase.VOTING: 35, Phase.WRITING: 80, Phase.PICKING: 25, Phase.REVEALED: 12}
SECONDS_TO_GUESS, SECONDS_PER_WORD, SECONDS_PER_CAPTION, MOST_SECONDS = 15, 0.4, 3, 240
# While one request chooses the next item, the others leave it alone for this long.
SECONDS_TO_CHOOSE = 5

# With fewer captions than this, Freddy enters one, so that even two players have a choice.
ENOUGH_CAPTIONS = 4
FREDDYS_CAPTIONS = (
    _("Me, five minutes after saying that I had it under control."),
    _("And that is how we lost the deposit."),
    _("It looked different in the advert."),
    _("When someone says “quick question” at five to five."),
    _("Nobody tell Mum."),
    _("Day one of the diet."),
    _("The group chat, at three in the morning."),
    _("Still better than my last date."),
)


def catch_up(room: Room, viewers: Sequence[Visitor]) -> Room:
    """Make the move that is due. An item that is gone, or not for these viewers, is replaced."""
    if not room.round:
        return room
    if room.is_open and not _item_suits(room, viewers):
        return _open_round(room, room.round.number)
    if room.is_paused:
        return room
    if room.seconds_left == 0 and room.phase == Phase.REVEALED:
        return next_round(room) if _claim(room.party) else room
    if room.seconds_left == 0 or is_complete(room):
        with locked(room.party) as now:
            # The step also changes with a pause, which the first look may have missed.
            if now.party.step == room.party.step and now.seen == room.seen:
                _time_out(now)
        return now
    return room


def is_complete(room: Room) -> bool:
    return room.is_open and room.has_answers and not room.awaited and not room.is_paused


def next_round(room: Room) -> Room:
    return _open_round(room, room.round.number + 1 if room.round else 1)


def skip(room: Room) -> Room:
    """Stop waiting."""
    with locked(room.party) as now:
        if now.seen != room.seen:
            return now
        if now.is_open and now.has_answers:
            close_phase(now)
            return now
    return next_round(now)


def set_paused(room: Room, paused: bool) -> Room:
    with locked(room.party) as now:
        if now.round and now.is_paused != paused:
            now.party.deadline = None if paused else _deadline(now)
            now.save(redraw=True)
    return now


def finish(room: Room) -> Room:
    with locked(room.party) as now:
        if now.round and now.party.game == room.party.game:
            _finish(now)
    return now


def close_phase(room: Room) -> None:
    """Go on to the picking or the reveal. The room must be locked."""
    assert room.round
    if room.phase == Phase.WRITING:
        _shuffle_captions(room)
        room.round.phase = Phase.PICKING
    else:
        room.round.phase = Phase.REVEALED
        _give_points(room)
    room.round.save(update_fields=["phase"])
    room.party.deadline = _deadline(room)
    room.save(redraw=True)


def _time_out(room: Room) -> None:
    if not room.has_answers:
        # Everyone has wandered off, or the site was down. Their rounds will wait for them.
        room.party.deadline = None
        room.save(redraw=True)
        return
    missing = room.awaited
    if room.phase == Phase.VOTING:
        missing = [player for player in missing if player.visitor_id not in room.answers]
    for player in missing:
        player.is_away = True
    Guest.objects.bulk_update(missing, ["is_away"])
    close_phase(room)


def _claim(party: Party) -> bool:
    row = Party.objects.filter(pk=party.pk, deadline=party.deadline)
    return bool(row.update(deadline=time.time() + SECONDS_TO_CHOOSE))


def _open_round(room: Room, number: int) -> Room:
    """Begin this round, in place of any that has its number. A finished party begins a new game."""
    party = room.party
    # Outside the transaction, since choosing takes longer than anything else here.
    kind, item = _choose(room, number) if number <= party.length else (VOTE, None)
    with locked(party) as now:
        if now.seen != room.seen:
            return now
        if item is None or not Item.objects.filter(pk=item.pk).exists():
            _finish(now)
            return now
        party, stays_paused = now.party, now.is_paused and now.is_open
        if party.is_over:
            party.game, party.is_over = party.game + 1, False
            party.guests.update(points=0, is_away=False)
        party.rounds.filter(game=party.game, number=number).delete()
        now = Room(party)
        now.item, now.answers, now.captions = item, {}, {}
        now.round = Round.objects.create(
            party=party,
            game=party.game,
            number=number,
            kind=kind,
            phase=Phase.WRITING if kind == CAPTION else Phase.VOTING,
            item=item,
            spotlight=_next_in_spotlight(now) if kind == SPOTLIGHT else None,
        )
        party.deadline = None if stays_paused else _deadline(now)
        now.save(redraw=True)
    return now


def _choose(room: Room, number: int) -> tuple[RoundKind, Item | None]:
    party = room.party
    players = [visitor for visitor in room.visitors if room.guests[visitor.pk].name]
    watchers = [visitor for visitor in room.visitors if not room.guests[visitor.pk].name]
    if not players:
        return VOTE, None
    kind = PROGRAMME[(number - 1) % len(PROGRAMME)]
    if kind == CAPTION and party.with_captions:
        captioned = _item_ids(party.rounds.filter(kind=CAPTION))
        if picture := pick_picture(room.visitors, party.subject_ids, captioned):
            return CAPTION, picture
    item = pick_item(players, watchers, party.subject_ids, _item_ids(party.rounds.all()))
    return VOTE if kind == CAPTION else kind, item


def _item_ids(rounds: QuerySet[Round]) -> list[int]:
    """Oldest first, and following merges."""
    ids = rounds.exclude(item=None).order_by("pk").values_list("item", flat=True)
    return list(kept_ids(ids).values())


def _item_suits(room: Room, viewers: Sequence[Visitor]) -> bool:
    if room.item is None or not suits_all(room.item, viewers):
        return False
    voters = [viewer for viewer in viewers if room.guests[viewer.pk].name]
    return room.phase != Phase.VOTING or not is_by_any(room.item, voters)


def _next_in_spotlight(room: Room) -> Guest | None:
    """One of those who are awake and have had the fewest turns."""
    turns = Counter(room.party.rounds.values_list("spotlight", flat=True))
    return min(room.players, key=lambda p: (p.is_away, turns[p.pk], random.random()), default=None)


def _shuffle_captions(room: Room) -> None:
    if len(room.captions) < ENOUGH_CAPTIONS:
        assert room.round
        turn = room.party.pk + room.party.rounds.filter(kind=CAPTION).count()
        with translation.override(room.party.language):
            text = str(FREDDYS_CAPTIONS[turn % len(FREDDYS_CAPTIONS)])
        room.captions[None] = Caption.objects.create(round=room.round, text=text)
    captions = random.sample(list(room.captions.values()), len(room.captions))
    for number, caption in enumerate(captions, 1):
        caption.number = number
    Caption.objects.bulk_update(captions, ["number"])
    room.captions = {caption.visitor_id: caption for caption in captions}


def _give_points(room: Room) -> None:
    points = points_of(room)
    scorers = [player for player in room.players if points[player.visitor_id]]
    for player in scorers:
        player.points += points[player.visitor_id]
    Guest.objects.bulk_update(scorers, ["points"])
    winners = winning_captions(room)
    for caption in winners:
        caption.has_won = True
    Caption.objects.bulk_update(winners, ["has_won"])


def _finish(room: Room) -> None:
    room.party.is_over, room.party.deadline, room.round = True, None, None
    room.save(redraw=True)


def _deadline(room: Room) -> float:
    seconds: float = SECONDS[Phase(room.phase)]
    if room.phase == Phase.VOTING and room.item:
        seconds += SECONDS_PER_WORD * len(room.item.content.split()) + (room.item.duration or 0)
        seconds += SECONDS_TO_GUESS if room.spotlight else 0
    elif room.phase == Phase.PICKING:
        seconds += SECONDS_PER_CAPTION * len(room.captions)
    elif room.phase == Phase.REVEALED and room.captions:
        seconds *= 2
    return time.time() + room.party.patience * min(seconds, MOST_SECONDS)
