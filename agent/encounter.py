"""Freddy's state during one request. Views add facts to it, and the page asks for his reaction."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from random import Random

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from agent.blanks import BLANK, LINK, value_of
from agent.choosing import choose
from agent.conditions import DAY, DISTANCES_KEPT, VISIT_GAP, above_crowd
from agent.library import image_of, repertoires
from agent.memory import Memory
from agent.places import FEATURES, PLACES
from agent.repertoire import Remark
from agent.situation import Situation, Vote
from members.visitors import Request

MEMORY_COOKIE = "freddy"
OFFSET_COOKIE = "utc_offset"
# Minutes east of UTC, as the browser's script writes them.
OFFSETS = {str(minutes): minutes for minutes in range(-12 * 60, 14 * 60 + 1, 15)}
# The lowest rank that he speaks about, by the visitor's preference. His face always reacts.
LOWEST_SPOKEN_RANK = {"chatty": 0, "brief": 70, "quiet": 1000}
BITS = {feature: 1 << position for position, feature in enumerate(FEATURES)}

_chance = Random()


@dataclass(frozen=True)
class Reaction:
    face: str
    # HTML, and empty when he keeps quiet.
    text: str = ""

    @property
    def image(self) -> str:
        return image_of(self.face)


@dataclass
class Encounter:
    memory: Memory
    situation: Situation = field(default_factory=Situation)
    # What tips may link to: the "subject" (a slug) and the "item" (an id) on the page.
    page: dict[str, str | int] = field(default_factory=dict)
    reaction: Reaction | None = None

    def notice(self, vote: Vote, identity: int) -> None:
        """Record a vote, once only, so that reloading the page does not repeat his reaction."""
        if identity == self.memory.vote:
            return
        self.memory.vote, self.situation.vote = identity, vote
        if (gap := above_crowd(vote)) is not None:
            distance = min(9, round(abs(gap)))
            self.memory.distances = (distance, *self.memory.distances)[:DISTANCES_KEPT]

    def last_visit(self) -> int:
        """When their previous visit in this browser ended, in seconds since 1970, or 0."""
        memory = self.memory
        return memory.seen if time.time() - memory.seen >= VISIT_GAP else memory.left

    def react(self, request: Request) -> Reaction:
        if self.reaction is None:
            self._look_around(request)
            language = get_language()
            if language not in repertoires():
                language = settings.LANGUAGE_CODE
            remark = choose(self.situation, self.memory.said, repertoires()[language], _chance)
            self.memory.said.insert(0, remark.key)
            self.reaction = reaction_with(remark, request, self.situation, language, self.page)
        return self.reaction

    def _look_around(self, request: Request) -> None:
        situation, memory, now = self.situation, self.memory, int(time.time())
        match = request.resolver_match
        situation.place = PLACES.get(match.view_name if match else "", "")
        situation.name = request.member.username if request.member else ""
        revision = request.visitor.vote_revision
        situation.has_voted = revision > 0
        away = max(0, now - memory.seen)
        # If they voted on another device meanwhile, he cannot tell how long they were gone.
        elsewhere = away >= VISIT_GAP and revision - memory.revision > bool(situation.vote)
        situation.away = away if memory.seen and not elsewhere else None
        situation.distances = memory.distances
        if (offset := OFFSETS.get(request.COOKIES.get(OFFSET_COOKIE, ""))) is not None:
            days, seconds = divmod(now + 60 * offset, DAY)
            # 1970 began on a Thursday.
            situation.weekday, situation.hour = (days + 3) % 7, seconds // 3600
        memory.left, memory.seen, memory.revision = self.last_visit(), now, revision
        memory.tried |= BITS.get(situation.place, 0)
        memory.tried |= BITS["favourites"] if request.visitor.favourite_revision else 0
        situation.untried = frozenset(
            feature
            for feature, (_, need) in FEATURES.items()
            if not memory.tried & BITS[feature] and (not need or need in self.page)
        )


def reaction_with(
    remark: Remark,
    request: Request,
    situation: Situation,
    language: str,
    page: Mapping[str, str | int] | None = None,
) -> Reaction:
    """The remark with its link and blanks filled in, if the visitor wants to hear it."""
    if remark.condition.rank < LOWEST_SPOKEN_RANK.get(request.visitor.preferences.talk, 0):
        return Reaction(remark.face)
    html = escape(remark.text, quote=False)
    if remark.condition.feature:
        url_name, need = FEATURES[remark.condition.feature]
        href = escape(reverse(url_name, args=[page[need]] if need and page else []))
        html = LINK.sub(lambda link: f'<a href="{href}">{link[1]}</a>', html)
    html = BLANK.sub(lambda blank: escape(value_of(blank[1], situation, language)), html)
    return Reaction(remark.face, mark_safe(html))


def encounter_of(request: HttpRequest) -> Encounter:
    if "freddy" not in vars(request):
        memory = Memory.from_cookie(request.COOKIES.get(MEMORY_COOKIE, ""))
        vars(request)["freddy"] = Encounter(memory)
    encounter: Encounter = vars(request)["freddy"]
    return encounter
