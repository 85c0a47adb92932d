"""The pages /new/ and /top/, for the site or one subject."""

import re
import time
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe

from content.display import items_for
from content.subjects import all_subjects, preferred_subjects, subject_or_404
from content.visibility import with_subject_shown
from members.visitors import Request
from runtime.limits import DAY
from voting.item_pools import ALL_SUBJECTS
from voting.listing import Cursor, Selection
from voting.rounds import languages_of
from voting.views.list_votes import entries_for

PAGE_SIZE = 12
# Each page's URL names the items before it.
LONGEST_TOP = 10 * PAGE_SIZE
IDS = re.compile(r"[0-9]{1,18}")
CURSOR = re.compile(r"(-?[0-9]{1,12}\.[0-9]{1,20})_([0-9]{1,18})")
SECONDS = re.compile(r"[0-9]{1,11}")
PERIODS = {
    "day": (pgettext_lazy("period", "Day"), DAY),
    "week": (pgettext_lazy("period", "Week"), 7 * DAY),
    "month": (pgettext_lazy("period", "Month"), 30 * DAY),
    "all": (pgettext_lazy("period", "All time"), float("inf")),
}


@require_safe
def new(request: Request) -> HttpResponse:
    """`since` keeps what arrived after that time, and `after` is the end of the previous page."""
    scope, place = _Scope(request, fresh=False), {}
    listed = scope.selection.with_imports_last(_foreign_subject_ids(request))
    if SECONDS.fullmatch(since := request.GET.get("since", "")):
        listed, scope.query["since"] = listed.arrived_since(int(since)), since
    if after := CURSOR.fullmatch(request.GET.get("after", "")):
        listed, place["after"] = listed.older_than(Cursor(float(after[1]), int(after[2]))), after[0]
    page = _as_shown(request, listed).newest(PAGE_SIZE)
    has_more = page and len(listed.older_than(page[-1]))
    onward = {"after": f"{page[-1].posted:.6f}_{page[-1].item_id}"} if has_more else {}
    ids = [cursor.item_id for cursor in page]
    return scope.respond("voting/new.html", ids, place, onward, hides_averages=True)


@require_safe
def top(request: Request) -> HttpResponse:
    """A page has the best that were not `seen` on earlier ones.

    Votes reorder the list while it is read, so page numbers would skip and repeat items.
    """
    scope = _Scope(request, fresh=True)
    period, listed = _in_period(scope.selection.with_merit(), request.GET.get("period", ""))
    scope.query["period"] = period
    seen = _ids(request, "seen")[: LONGEST_TOP - PAGE_SIZE]
    listed = listed.without(seen)
    ids = _as_shown(request, listed).best(PAGE_SIZE)
    has_more = len(listed) > len(ids) and len(seen) + PAGE_SIZE < LONGEST_TOP
    place = {"seen": _joined(seen)} if seen else {}
    onward = {"seen": _joined(seen + ids)} if has_more else {}
    return scope.respond(
        "voting/top.html", ids, place, onward, periods=PERIODS, first_rank=len(seen) + 1
    )


class _Scope:
    """The subject and the layout that a request asks for."""

    def __init__(self, request: Request, *, fresh: bool) -> None:
        slug, view = request.GET.get("subject"), request.GET.get("view")
        self.request = request
        self.subject = subject_or_404(slug) if slug else None
        subject_id = self.subject.pk if self.subject else ALL_SUBJECTS
        self.preferences = with_subject_shown(request.visitor.preferences, subject_id)
        visible = Selection.visible(self.preferences, subject_id, fresh=fresh)
        pictures = visible.pictures()
        self.has_pictures = len(pictures) > 0
        is_gallery = self.subject is not None and len(pictures) == len(visible)
        self.is_grid = self.has_pictures and (view == "grid" or (is_gallery and view != "list"))
        self.selection = pictures if self.is_grid else visible
        # What every link within this list carries.
        self.query = {"subject": slug} if slug else {}
        if view in ("grid", "list"):
            self.query["view"] = view

    def respond(
        self,
        template: str,
        ids: list[int],
        place: dict[str, str],
        onward: dict[str, str],
        *,
        hides_averages: bool = False,
        **more: Any,
    ) -> HttpResponse:
        request = self.request
        context = {
            "scope": self,
            "subjects": preferred_subjects(self.preferences),
            "preferences": self.preferences,
            "entries": entries_for(request, items_for(ids, self.preferences)),
            "hides_averages": hides_averages,
            "is_first_page": not place,
            "this_page": self.link(**place, shown=_joined(ids)),
            "next_page": self.link(**onward) if onward else "",
        }
        return render(request, template, context | more)

    def link(self, path: str = "", **changes: str | None) -> str:
        """The first page of this list, with some parameters replaced, or removed by None."""
        query = urlencode({name: value for name, value in (self.query | changes).items() if value})
        return (path or self.request.path) + (query and f"?{query}")


def _foreign_subject_ids(request: Request) -> frozenset[int]:
    """Their votes are not consulted, since a vote must not reorder the list between its pages."""
    languages = request.visitor.preferences.content_languages or languages_of(request)
    return frozenset(each.pk for each in all_subjects() if each.language not in languages)


def _in_period(listed: Selection, asked: str) -> tuple[str, Selection]:
    """Unless one is asked for, the shortest period from a week up that has anything."""
    for period in [asked] if asked in PERIODS else ["week", "month", "all"]:
        if within := listed.posted_since(time.time() - PERIODS[period][1]):
            break
    return period, within


def _as_shown(request: Request, listed: Selection) -> Selection:
    """After a vote without JavaScript, the page keeps the items that it had."""
    still_there = listed.only(_ids(request, "shown")) if "shown" in request.GET else None
    return still_there or listed


def _ids(request: Request, parameter: str) -> list[int]:
    return [int(digits) for digits in IDS.findall(request.GET.get(parameter, "")[:4000])]


def _joined(ids: list[int]) -> str:
    return ".".join(map(str, ids))
