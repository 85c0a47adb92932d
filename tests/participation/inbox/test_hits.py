from content.models import Item
from participation.inbox.jobs import MOST_IN_A_DAY, tell_of_hits
from participation.inbox.models import Notice
from participation.moderation.merging import merge
from tests.cast import make_item, vote
from tests.participation.inbox.test_inbox import has_mark, inbox


def test_an_author_hears_once_at_each_milestone(jokes, member):
    item = make_item(jokes, uploader=member)
    vote(item, 8, 8, 8, 8)
    tell_of_hits()
    assert not has_mark(member)
    vote(item, 8)
    tell_of_hits()
    assert "it has reached 5 votes" in inbox(member)
    tell_of_hits()
    assert not has_mark(member)
    vote(item, *[9] * 20)
    tell_of_hits()
    assert has_mark(member)
    assert list(Notice.objects.values_list("votes", flat=True)) == [25]


def test_many_middling_votes_and_votes_of_long_ago_are_no_news(jokes, member):
    middling, old = make_item(jokes, uploader=member), make_item(jokes, uploader=member)
    vote(middling, *[7] * 6)
    vote(old, *[10] * 6)
    Item.objects.filter(pk=old.pk).update(tallied_at=1)
    tell_of_hits()
    assert not Notice.objects.exists()


def test_many_hits_at_once_do_not_fill_the_inbox(jokes, member):
    for _ in range(MOST_IN_A_DAY + 2):
        vote(make_item(jokes, uploader=member), *[9] * 5)
    tell_of_hits()
    tell_of_hits()
    assert Notice.objects.count() == MOST_IN_A_DAY


def test_a_hit_that_was_merged_away_is_not_shown(jokes, member, moderator):
    item = make_item(jokes, uploader=member)
    vote(item, *[9] * 5)
    tell_of_hits()
    merge(item.pk, make_item(jokes).pk, moderator)
    assert "is a hit" not in inbox(member)
    assert not has_mark(member)
