"""A round is what a visitor is voting through: a subject, a topic, or the stream of everything."""

import re
from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language
from numpy.typing import ArrayLike

from content.display import item_with_id
from content.models import Item, Subject
from content.subjects import all_subjects, preferred_subjects
from content.visibility import is_visible
from directory.browsing import topic_item_ids
from members.models import Visitor
from voting.history import history_of
from voting.item_pools import ALL_SUBJECTS, pool_of
from voting.next_item import (
    Offer,
    WhatIf,
    may_offer,
    next_item,
    unvoted,
    unvoted_count,
    voted_positions,
)
from voting.trail import STREAM, Step, Trail

# A language in an Accept-Language header, without its region.
LANGUAGE = re.compile(r"(?:^|,)\s*([a-z]+)")
LATEST_VOTES = 100


def languages_of(request: HttpRequest) -> frozenset[str]:
    """The page's language and the browser's."""
    accepted = request.META.get("HTTP_ACCEPT_LANGUAGE", "")[:200].lower()
    return frozenset([get_language(), *LANGUAGE.findall(accepted)])


@dataclass(frozen=True)
class Round:
    """In a topic, the round stays with `subject` for as long as that has something new."""

    subject: Subject | None
    topic_id: int | None = None

    @classmethod
    def of(cls, request: HttpRequest, item: Item) -> "Round":
        """The round in the URL, or else the one in which the item is waiting for their vote."""
        topic = request.GET.get("topic", "")
        if topic.isdecimal() and len(topic) <= 18:
            return cls(item.subject, int(topic))
        if request.GET.get("from") == "all":
            return Stream.for_request(request)
        place = Trail(request).place_waiting_on(item.pk)
        if place == STREAM:
            return Stream.for_request(request)
        return cls(item.subject, int(place[1:]) if place.startswith("t") else None)

    def get_absolute_url(self) -> str:
        if self.subject and not self.topic_id:
            return self.subject.get_absolute_url()
        return reverse("voting:topic", args=[self.topic_id])

    @property
    def place(self) -> str:
        return f"s{self.subject.pk}" if self.subject and not self.topic_id else f"t{self.topic_id}"

    @property
    def query(self) -> str:
        """The query string that URLs within the round carry."""
        return f"?topic={self.topic_id}" if self.topic_id else ""

    def resume(self, visitor: Visitor, trail: Trail) -> Offer | None:
        """The item that is waiting for their vote, or else the next."""
        step = trail.steps.get(self.place)
        if step and (offer := self._still_on_offer(visitor, step.item_id)):
            trail.move(self.place, step)
            return offer
        return self.advance(visitor, trail)

    def advance(
        self, visitor: Visitor, trail: Trail, previous_id: int = 0, planned_id: int = 0
    ) -> Offer | None:
        """Move on to the item that was planned before the vote, or else to the next."""
        offer = self._still_on_offer(visitor, planned_id) if planned_id else None
        offer = offer or self.next_for(visitor)
        if offer:
            trail.move(self.place, Step(offer.item.pk, previous_id))
        return offer

    def has_news(self, visitor: Visitor) -> bool:
        among = topic_item_ids(self.topic_id) if self.topic_id else None
        return any(self._has_news(visitor, subject, among) for subject in self._subjects(visitor))

    def _still_on_offer(self, visitor: Visitor, item_id: int) -> Offer | None:
        item = item_with_id(item_id) if history_of(visitor).value_for(item_id) is None else None
        is_open = item and may_offer(visitor, item) and self._holds(visitor, item)
        return Offer(item) if item and is_open else None

    def _holds(self, visitor: Visitor, item: Item) -> bool:
        return bool(self.topic_id) or item.subject == self.subject

    def next_for(self, visitor: Visitor, what_if: WhatIf | None = None) -> Offer | None:
        if self.subject and not self.topic_id:
            return next_item(visitor, self.subject.pk, what_if=what_if)
        among = topic_item_ids(self.topic_id or 0)
        subjects = self._subjects(visitor)
        # Asking an exhausted subject for an item costs queries, so those are asked last.
        for subject in subjects:
            if self._has_news(visitor, subject, among) and (
                offer := next_item(visitor, subject.pk, among, what_if=what_if)
            ):
                return offer
        offers = filter(
            None, (next_item(visitor, subject.pk, among, what_if=what_if) for subject in subjects)
        )
        history = history_of(visitor)
        return min(offers, key=lambda offer: history.time_of(offer.item.pk) or 0, default=None)

    def _subjects(self, visitor: Visitor) -> list[Subject]:
        first = [self.subject] if self.subject else []
        if not self.topic_id:
            return first
        return list(dict.fromkeys(first + preferred_subjects(visitor.preferences)))

    def _has_news(self, visitor: Visitor, subject: Subject, among: ArrayLike | None) -> bool:
        pool = pool_of(subject.pk)
        mask = unvoted(visitor, pool)
        return bool((mask if among is None else mask[pool.locate(among)[0]]).any())


@dataclass(frozen=True)
class Stream(Round):
    """Every subject that the visitor has not hidden, mixed.

    Until they choose their languages, they first get those that they seem to read: the page's,
    their browser's, and those of the items that they have voted on.
    """

    languages: frozenset[str] = frozenset()

    @classmethod
    def for_request(cls, request: HttpRequest) -> "Stream":
        return cls(None, languages=languages_of(request))

    def get_absolute_url(self) -> str:
        return reverse("voting:stream")

    @property
    def place(self) -> str:
        return STREAM

    @property
    def query(self) -> str:
        return "?from=all"

    def has_news(self, visitor: Visitor) -> bool:
        return unvoted_count(visitor) > 0

    def _holds(self, visitor: Visitor, item: Item) -> bool:
        return is_visible(item, visitor.preferences)

    def next_for(self, visitor: Visitor, what_if: WhatIf | None = None) -> Offer | None:
        return next_item(
            visitor, ALL_SUBJECTS, first_subjects=self._readable(visitor), what_if=what_if
        )

    def _readable(self, visitor: Visitor) -> frozenset[int] | None:
        """The subjects in the languages that they seem to read. None stands for all."""
        language_of = {subject.pk: subject.language for subject in all_subjects()}
        if visitor.preferences.content_languages or self.languages.issuperset(language_of.values()):
            return None
        pool = pool_of(ALL_SUBJECTS)
        voted_in = pool.subject_ids.take(voted_positions(history_of(visitor), pool)[-LATEST_VOTES:])
        languages = self.languages | {language_of.get(pk) for pk in set(voted_in.tolist())}
        return frozenset(pk for pk, language in language_of.items() if language in languages)
