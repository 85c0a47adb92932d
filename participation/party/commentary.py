"""Which moment of the party Freddy remarks on."""

from statistics import fmean, pstdev

from agent.situation import PartyMoment
from participation.party.models import Guest, Phase
from participation.party.results import entries_of, votes_of
from participation.party.room import Room

# In points on the scale.
LOVED, HATED, LONELY, SPLIT, AGREED = 7.5, 3.5, 4, 2.5, 1


def moment_of(room: Room, viewer: Guest) -> PartyMoment:
    if room.is_paused:
        return PartyMoment("paused")
    if room.phase == Phase.REVEALED:
        return _on_captions(room) if room.captions else _on_votes(votes_of(room))
    if room.is_open and viewer.name and not room.task_of(viewer):
        return PartyMoment("waiting")
    if room.spotlight:
        return PartyMoment("spotlight", player=room.spotlight.name)
    return PartyMoment(room.phase)


def _on_captions(room: Room) -> PartyMoment:
    winners = [entry.author for entry in entries_of(room) if entry.caption.has_won]
    if len(winners) != 1:
        return PartyMoment("tie" if winners else "middling")
    return PartyMoment("winner", winners[0].name) if winners[0] else PartyMoment("freddy_wins")


def _on_votes(votes: dict[Guest, int]) -> PartyMoment:
    if len(votes) < 2:
        return PartyMoment("middling")
    ranked = sorted(votes, key=votes.__getitem__)
    values = [votes[player] for player in ranked]
    if len(values) > 2 and values[-1] - values[-2] >= LONELY:
        return PartyMoment("lone_fan", ranked[-1].name)
    if len(values) > 2 and values[1] - values[0] >= LONELY:
        return PartyMoment("lone_critic", ranked[0].name)
    if pstdev(values) >= SPLIT:
        return PartyMoment("split")
    if not HATED < fmean(values) < LOVED:
        return PartyMoment("loved" if fmean(values) >= LOVED else "hated")
    return PartyMoment("agreed" if values[-1] - values[0] <= AGREED else "middling")
