"""The moderators' log: one entry for each thing that a moderator does, and how to undo it.

A decision, or its undo, is one transaction with its entry. Work that is too long for that, such as
moving votes, is a job that the same transaction queues. Apps declare verbs in an `undoing.py`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext as _

from members.models import Member
from participation.moderation.models import Action
from runtime import revisions
from runtime.refusals import Refusal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# What is left to do after the commit, from `Job.ensure`.
Finish = Callable[[], None]
Undo = Callable[[Action], Finish | None]


@dataclass(frozen=True)
class Verb:
    label: "StrOrPromise"
    undo: Undo | None = None

    @property
    def can_be_undone(self) -> bool:
        return self.undo is not None


_verbs: dict[str, Verb] = {}


def notes(verb: str, label: "StrOrPromise") -> None:
    """Name a verb that has no undo."""
    _verbs[verb] = Verb(label)


def undoes(verb: str, label: "StrOrPromise") -> Callable[[Undo], Undo]:
    """Name a verb, and register the function that undoes it or raises a Refusal."""

    def register(function: Undo) -> Undo:
        _verbs[verb] = Verb(label, function)
        return function

    return register


@cache
def verbs() -> dict[str, Verb]:
    autodiscover_modules("undoing")
    return _verbs


@contextmanager
def atomic() -> Iterator[None]:
    """A transaction for a decision. Its lock lets one through at a time, so none can deadlock."""
    with transaction.atomic():
        revisions.advance("moderation")
        yield


def undo(action_id: int, moderator: Member | None) -> None:
    """Of several moderators who try at once, one succeeds."""
    with atomic():
        if (action := Action.objects.standing().filter(pk=action_id).first()) is None:
            raise Refusal(_("That has been undone already."), status=409)
        if (take_back := verbs()[action.verb].undo) is None:
            raise Refusal(_("That cannot be undone here."), status=409)
        action.undone_by = moderator
        finish = take_back(action)
        mark_undone(action, moderator)
    if finish:
        finish()


def mark_undone(action: Action, moderator: Member | None) -> None:
    action.undone, action.undone_by = timezone.now(), moderator
    action.save(update_fields=["undone", "undone_by"])


def last_action(moderator: Member) -> Action | None:
    """What the `u` key undoes."""
    last = (
        moderator.actions.filter(part_of=None)
        .only("moderator", "verb", "undone")
        .order_by("pk")
        .last()
    )
    return last if last and not last.undone and verbs()[last.verb].can_be_undone else None
