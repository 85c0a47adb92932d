"""Today's five and challenges at each stage, so that a URL alone shows each of their pages."""

from django.utils import timezone

from content.models import Item
from members.models import SiteSettings
from members.visitors import store, visitor_of
from participation.challenges.models import Challenge
from tests.browser.sample_site import MEMBERS_OWN
from voting.daily.models import Edition


def add_games(member, moderator):
    items = list(Item.objects.filter(vote_count__gte=3).order_by("pk")[:10])
    visitors = [store(visitor_of(each)) for each in (member, moderator)]
    add_edition([items[0].pk, MEMBERS_OWN, *(item.pk for item in items[1:4])], visitors[1])
    votes = [[item.pk, value] for value, item in enumerate(items, 1)]
    answers = dict(enumerate([9, 2, 3, 5, 5, 6, 7, 9, 9, 10], 1))
    add_challenge("answered", votes, *visitors, answers, finished=timezone.now())
    add_challenge("begun", votes, *reversed(visitors), {1: 5}, finished=None)


def add_edition(item_ids, player):
    edition = Edition.objects.create(day=SiteSettings.current().today(), language="en")
    for position, item_id in enumerate(item_ids, 1):
        question = edition.questions.create(position=position, item_id=item_id, freddys_guess=6)
        average = None if item_id == MEMBERS_OWN else 6.2
        question.answers.create(visitor=player, guess=3 + position, average=average, crowd_size=9)
    edition.completions.create(visitor=player)


def add_challenge(key, votes, maker, friend, answers, finished):
    challenge = Challenge.objects.create(
        key=key, maker=maker, name=maker.member.username, is_guest=False, votes=votes
    )
    challenge.replies.create(
        friend=friend,
        name=friend.member.username,
        is_guest=False,
        votes=answers,
        guesses=answers,
        finished=finished,
    )
