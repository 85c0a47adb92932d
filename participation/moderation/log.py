"""The moderators' log. Apps declare their verbs in an `undoing.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext as _

from members.models import Member
from participation.moderation.models import Action
from runtime.refusals import Refusal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Undo = Callable[[Action], None]


@dataclass(frozen=True)
class Verb:
    label: "StrOrPromise"
    undo: Undo | None = None
    atomic: bool = False

    @property
    def can_be_undone(self) -> bool:
        return self.undo is not None


_verbs: dict[str, Verb] = {}


def notes(verb: str, label: "StrOrPromise") -> None:
    """Name a verb that is only on record: it is corrected where it was done."""
    _verbs[verb] = Verb(label)


def undoes(verb: str, label: "StrOrPromise", *, atomic: bool = False) -> Callable[[Undo], Undo]:
    """Name a verb for the log's page, and register the function that takes it back.

    An atomic undo shares one transaction with its mark in the log. Any other may work in batches,
    to let voters in, and so must be safe to run twice.
    """

    def register(function: Undo) -> Undo:
        _verbs[verb] = Verb(label, function, atomic)
        return function

    return register


@cache
def verbs() -> dict[str, Verb]:
    autodiscover_modules("undoing")
    return _verbs


def undo(action_id: int, moderator: Member | None) -> None:
    """Of several moderators who try at once, one succeeds."""
    action = _standing(Action.objects.filter(pk=action_id, undone=None).first())
    verb = verbs()[action.verb]
    if verb.undo is None:
        raise Refusal(_("That cannot be undone here."), status=409)
    if not verb.atomic:
        action.undone_by = moderator
        verb.undo(action)
    with transaction.atomic():
        row = Action.objects.select_for_update(no_key=True).filter(pk=action_id, undone=None)
        action = _standing(row.first())
        if verb.atomic:
            verb.undo(action)
        action.undone, action.undone_by = timezone.now(), moderator
        action.save(update_fields=["undone", "undone_by"])


def _standing(action: Action | None) -> Action:
    if action is None:
        raise Refusal(_("That has been undone already."), status=409)
    return action
