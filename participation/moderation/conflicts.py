"""Refusing what a stale page asks for, and saying what has happened since it was opened."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from participation.moderation import log
from participation.moderation.models import Action
from runtime.refusals import Refusal


class Conflict(Refusal):
    status = 409


def dealt_with(actions: QuerySet[Action]) -> Conflict:
    """Names the latest of the actions that stands."""
    latest = actions.filter(undone=None, moderator__isnull=False).order_by("pk").last()
    if latest is None:
        return changed()
    return Conflict(
        _("That has been dealt with already, so nothing was changed. %(name)s: %(decision)s.")
        % {"name": latest.moderator, "decision": log.verbs()[latest.verb].label}
    )


def changed() -> Conflict:
    return Conflict(_("That has changed since you opened the page. Please look again."))


def deleted() -> Conflict:
    return Conflict(_("That has been deleted since."))


def reworded() -> Conflict:
    return Conflict(_("Its words have just changed. Please read it again."))


def overruled() -> Conflict:
    return Conflict(_("That has changed since. Undo the later decision first."))
