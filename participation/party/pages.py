"""What a guest's screen shows, as a whole page or as the parts that its script swaps in."""

from collections import defaultdict
from ipaddress import ip_address
from statistics import fmean
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpResponse
from django.shortcuts import render

from agent.party import party_reaction
from content.display import items_for
from content.models import Item, Kind
from members.visitors import Request
from participation.party import results
from participation.party.awards import awards_of, record_of
from participation.party.commentary import moment_of
from participation.party.forms import JoinForm
from participation.party.models import FEWEST_PLAYERS, LONGEST_CAPTION, Guest, Phase
from participation.party.picks import suits_all
from participation.party.posting import postable_captions
from participation.party.room import Room
from runtime.reversing import absolute_url, url

RELOAD_SECONDS = 3


def render_room(
    request: Request, room: Room, me: Guest, template: str, notice: str = ""
) -> HttpResponse:
    turn = room.party.pk + room.party.game + (room.round.number if room.round else 0)
    context = {
        "room": room,
        "party": room.party,
        "me": me,
        "task": room.task_of(me),
        "leads": room.may_lead(me),
        "item": _if_suitable(request, room, room.item),
        "reaction": party_reaction(request, moment_of(room, me), turn),
        "notice": notice,
        "reload_seconds": _reload_seconds(room, me),
        "longest_caption": LONGEST_CAPTION,
        "join_link": absolute_url(request, room.party.get_absolute_url()),
        "start_link": absolute_url(request, url("party:start")).split("://")[-1].rstrip("/"),
    }
    if room.phase == "lobby":
        context |= _lobby(request, room)
    elif room.phase == Phase.REVEALED:
        context |= _reveal(room)
    elif room.phase == "awards":
        context |= _awards(request, room, me)
    return render(request, template, context)


def _lobby(request: Request, room: Room) -> dict[str, Any]:
    return {
        "may_start": len(room.players) >= FEWEST_PLAYERS,
        "is_local": _is_loopback(urlsplit(absolute_url(request, "/")).hostname or ""),
        "name_form": JoinForm(initial={"name": request.member and request.member.username}),
    }


def _reveal(room: Room) -> dict[str, Any]:
    voters_by_value = defaultdict(list)
    for player, value in results.votes_of(room).items():
        voters_by_value[value].append(player)
    return {
        "voters_by_value": voters_by_value,
        "average": results.average_of(room),
        "spotlight_vote": results.spotlight_vote(room),
        "entries": results.entries_of(room),
        "points": results.points_of(room),
    }


def _awards(request: Request, room: Room, me: Guest) -> dict[str, Any]:
    record = record_of(room)
    averages = record.averages
    best = max(averages, key=averages.__getitem__, default=0)
    favourite = next(iter(items_for([record.item_ids.get(best) or 0])), None)
    return {
        "has_played": bool(record.item_ids),
        "awards": awards_of(record),
        "closest": record.closest_to(me),
        "average": fmean(averages.values()) if averages else None,
        "favourite": _if_suitable(request, room, favourite),
        "favourite_average": averages.get(best),
        "wins": list(postable_captions(request.visitor).filter(round__party=room.party)),
    }


def _if_suitable(request: Request, room: Room, item: Item | None) -> Item | None:
    return item if item and suits_all(item, room.viewers_at(request.visitor)) else None


def _reload_seconds(room: Room, me: Guest) -> int | None:
    """For browsers without JavaScript. A reload would cut short their typing or listening."""
    is_playing = room.is_open and room.item and room.item.kind in (Kind.SOUND, Kind.VIDEO)
    if room.task_of(me) or (is_playing and not me.name):
        return None if room.seconds_left is None else int(room.seconds_left) + 1
    return 5 * RELOAD_SECONDS if room.party.is_over else RELOAD_SECONDS


def _is_loopback(hostname: str) -> bool:
    try:
        return ip_address(hostname).is_loopback
    except ValueError:
        return hostname == "localhost"
