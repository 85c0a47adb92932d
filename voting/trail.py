"""The cookie that keeps a visitor's place, so that reloading does not skip an item."""

import re
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponseBase

from members.visitors import set_cookie

TRAIL_COOKIE = "trail"
MOST_PLACES = 20
STREAM = "a0"
STEP = re.compile(r"([ast][0-9]{1,18})-([0-9]{1,18})-([0-9]{1,18})")


@dataclass(frozen=True)
class Step:
    item_id: int
    # The vote that led here, or 0.
    previous_id: int = 0


class Trail:
    """The item waiting in the stream, and each recent subject (`s` and its id) and topic (`t`)."""

    def __init__(self, request: HttpRequest) -> None:
        found = STEP.findall(request.COOKIES.get(TRAIL_COOKIE, ""))
        self.steps = {place: Step(int(item), int(previous)) for place, item, previous in found}

    def vote_before(self, item_id: int) -> int:
        """The item whose vote last led to this one, or 0."""
        steps = reversed(self.steps.values())
        return next((step.previous_id for step in steps if step.item_id == item_id), 0)

    def place_waiting_on(self, item_id: int) -> str:
        """The place that they were last voting in, if this is the item that waits there."""
        place, step = next(reversed(self.steps.items()), ("", Step(0)))
        return place if step.item_id == item_id else ""

    def move(self, place: str, step: Step) -> None:
        self.steps.pop(place, None)
        self.steps[place] = step

    def save(self, response: HttpResponseBase) -> None:
        steps = [f"{place}-{s.item_id}-{s.previous_id}" for place, s in self.steps.items()]
        set_cookie(response, TRAIL_COOKIE, ".".join(steps[-MOST_PLACES:]))
