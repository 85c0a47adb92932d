"""Playing a round: a vote, then a guess.

The vote is cast only with the guess, because voting reveals the average all over the site.
"""

from contextlib import suppress

from django.db.models import QuerySet, Subquery
from django.utils.translation import gettext as _

from agent.conditions import SMALLEST_CROWD
from content.models import Item
from members.visitors import Request, stored_visitor
from runtime.refusals import Refusal
from voting import ballot
from voting.casting import cast_from
from voting.daily.models import Answer, Completion
from voting.daily.play import Play, Round
from voting.daily.scoring import GUESSES
from voting.models import Vote


def note_vote(request: Request, round_: Round, item: Item, value: int) -> None:
    ballot.check(request.visitor, item, value)
    _unguessed(request, round_).update(value=value)


def typed_guess(request: Request) -> float:
    with suppress(ValueError):
        if (guess := float(request.POST.get("guess", ""))) in GUESSES:
            return guess
    raise Refusal(_("A guess is a whole or half number from 1 to 10."))


def make_guess(request: Request, round_: Round, item: Item, guess: float) -> None:
    """Only the first guess counts, also when two tabs send theirs at once."""
    unguessed = _unguessed(request, round_)
    played_before = Answer.objects.filter(visitor=request.visitor, question__item=item)
    was_known = not round_.takes_vote or played_before.exclude(average=None).exists()
    if round_.pending_vote:
        # First, so that a refusal leaves the round to be played.
        with suppress(ballot.AlreadyVoted):
            cast_from(request, item.pk, round_.pending_vote, if_voted="refuse")
    unguessed.update(guess=guess, was_known=was_known, value=None)


def settle(play: Play) -> None:
    """Score the guesses that have a crowd by now, for good, and note when the play is over."""
    for round_ in play.rounds:
        if round_.is_waiting and round_.item and round_.answer:
            _score(round_.answer, round_.item)
    if play.played and play.is_open and not play.next_round:
        completion = Completion(visitor=play.visitor, edition=play.edition)
        Completion.objects.bulk_create([completion], ignore_conflicts=True)
        play.is_complete = True


def _score(answer: Answer, item: Item) -> None:
    own = Vote.objects.filter(visitor=answer.visitor_id, item=item, void=False)
    # In one statement, so that their own vote is in both or in neither.
    tally = Item.objects.filter(pk=item.pk).annotate(own=Subquery(own.values("value")))
    for count, total, value in tally.values_list("vote_count", "vote_sum", "own"):
        if (size := count - bool(value)) >= SMALLEST_CROWD:
            unscored = Answer.objects.filter(pk=answer.pk, average=None)
            unscored.update(average=round((total - (value or 0)) / size, 1), crowd_size=size)
            answer.refresh_from_db()


def _unguessed(request: Request, round_: Round) -> QuerySet[Answer]:
    answer = Answer(visitor=stored_visitor(request), question=round_.question)
    Answer.objects.bulk_create([answer], ignore_conflicts=True)
    return Answer.objects.filter(visitor=answer.visitor, question=round_.question, guess=None)
