"""A round is what a visitor is voting through: a subject, or a topic of the directory."""

from dataclasses import dataclass

from django.http import HttpRequest
from numpy.typing import ArrayLike

from content.display import item_with_id
from content.models import Item, Subject
from content.subjects import preferred_subjects
from directory.browsing import topic_item_ids
from members.models import Visitor
from voting.history import history_of
from voting.item_pools import pool_of
from voting.next_item import Offer, may_offer, next_item, unvoted
from voting.trail import Step, Trail


@dataclass(frozen=True)
class Round:
    """In a topic, the round stays with `subject` for as long as that has something new."""

    subject: Subject | None
    topic_id: int | None = None

    @classmethod
    def of(cls, request: HttpRequest, item: Item) -> "Round":
        """The topic in the URL, or else the one in which the item is waiting for their vote."""
        topic = request.GET.get("topic", "")
        if topic.isdecimal() and len(topic) <= 18:
            return cls(item.subject, int(topic))
        return cls(item.subject, Trail(request).topic_waiting_on(item.pk))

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
        if step and history_of(visitor).value_for(step.item_id) is None:
            item = item_with_id(step.item_id)
            if (
                item
                and may_offer(visitor, item)
                and (self.topic_id or item.subject == self.subject)
            ):
                trail.move(self.place, step)
                return Offer(item)
        return self.advance(visitor, trail)

    def advance(self, visitor: Visitor, trail: Trail, previous_id: int = 0) -> Offer | None:
        offer = self._next(visitor)
        if offer:
            trail.move(self.place, Step(offer.item.pk, previous_id))
        return offer

    def has_news(self, visitor: Visitor) -> bool:
        among = topic_item_ids(self.topic_id) if self.topic_id else None
        return any(self._has_news(visitor, subject, among) for subject in self._subjects(visitor))

    def _next(self, visitor: Visitor) -> Offer | None:
        if self.subject and not self.topic_id:
            return next_item(visitor, self.subject.pk)
        among = topic_item_ids(self.topic_id or 0)
        subjects = self._subjects(visitor)
        # Asking an exhausted subject for an item costs queries, so those are asked last.
        for subject in subjects:
            if self._has_news(visitor, subject, among) and (
                offer := next_item(visitor, subject.pk, among)
            ):
                return offer
        offers = filter(None, (next_item(visitor, subject.pk, among) for subject in subjects))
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
