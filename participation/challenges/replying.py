"""A friend's moves. Each locks the reply, so that two tabs cannot undo each other's."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from content.models import Item
from members.visitors import Request, stored_visitor
from participation.challenges.models import Challenge, Reply
from runtime.client_ips import client_key
from runtime.limits import HOUR, RateLimit
from runtime.refusals import Refusal
from voting.casting import cast_from
from voting.history import history_of
from voting.models import VALUES

NEW_REPLIES = RateLimit("challenge-replies", 100, HOUR)


def accept(request: Request, challenge: Challenge, name: str) -> None:
    NEW_REPLIES.hit(client_key(request))
    Reply.objects.get_or_create(
        challenge=challenge,
        friend=stored_visitor(request),
        defaults={"name": name, "is_guest": request.member is None},
    )


def vote(request: Request, reply: Reply, position: int, item: Item, value: int) -> None:
    """A vote from before the challenge is never shown unless they give it again."""
    if history_of(request.visitor).value_for(item.pk) != value:
        cast_from(request, item.pk, value)
    with _unfinished(reply) as locked:
        if str(position) not in locked.guesses:
            locked.votes[str(position)] = value


def guess(reply: Reply, position: int, value: int) -> None:
    if value not in VALUES:
        raise Refusal(_("A vote is a whole number from 1 to 10."))
    with _unfinished(reply) as locked:
        locked.guesses.setdefault(str(position), value)


def finish(reply: Reply) -> None:
    """From now on the maker sees it."""
    with _unfinished(reply) as locked:
        locked.finished = timezone.now()


def withdraw(reply: Reply) -> None:
    reply.name, reply.votes, reply.guesses, reply.is_withdrawn = "", {}, {}, True
    reply.save()


@contextmanager
def _unfinished(reply: Reply) -> Iterator[Reply]:
    """Saves the changes, unless another tab has finished or withdrawn the reply meanwhile."""
    with transaction.atomic():
        locked = get_object_or_404(Reply.objects.select_for_update(no_key=True), pk=reply.pk)
        is_open = not locked.finished and not locked.is_withdrawn
        yield locked
        if is_open:
            locked.save()
    reply.refresh_from_db(fields=["votes", "guesses", "finished", "is_withdrawn"])
