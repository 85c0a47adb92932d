import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from content.comments.models import Comment
from content.comments.writing import add_comment
from participation.inbox.models import Notice
from participation.inbox.views import PAGE_SIZE
from participation.moderation.merging import merge
from participation.moderation.models import Action
from runtime import local_caches
from tests.cast import PASSWORD, client_of, downloaded, make_item, make_member
from tests.participation.moderation.desk import Desk


@pytest.fixture
def item(jokes, member):
    return make_item(jokes, uploader=member)


@pytest.fixture
def fan(db):
    return make_member("fan", approvals=10)


def has_mark(member):
    return 'class="unread"' in client_of(member).get("/rules/").text


def inbox(member):
    return client_of(member).get("/inbox/").text


def test_a_comment_lights_the_mark_until_it_is_read(item, member, fan):
    add_comment(item, member, "Thank you, thank you")
    assert not has_mark(member)
    add_comment(item, fan, "<i>Bravo</i>")
    assert (has_mark(member), has_mark(fan)) == (True, False)
    page = inbox(member)
    assert "fan commented on your item." in page
    assert "&lt;i&gt;Bravo&lt;/i&gt;" in page
    assert 'class="unread"' not in page
    assert not has_mark(member)
    assert "Bravo" not in inbox(fan)


def test_a_comment_is_in_the_inbox_only_while_it_is_published(item, member, newcomer, moderator):
    comment, desk = add_comment(item, newcomer, "Bravo"), Desk(moderator)
    assert not has_mark(member)
    desk.decide(comment, "approve")
    assert has_mark(member)
    desk.decide(comment, reason="spam")
    assert not has_mark(member)
    assert "Bravo" not in inbox(member)


def test_a_decision_arrives_with_its_reason_and_again_when_undone(item, member, moderator):
    desk = Desk(moderator)
    desk.decide(item, reason="spam")
    page = inbox(member)
    assert all(words in page for words in ("removed your post", item.title, "Spam or an advert"))
    desk.undo("remove")
    assert has_mark(member)
    assert "taken back" in inbox(member)


def test_a_merge_is_announced_once(item, jokes, member, moderator):
    merge(item.pk, make_item(jokes).pk, moderator)
    assert inbox(member).count("merged the two") == 1


def test_the_mark_stays_while_a_later_page_is_unread(item, member, fan):
    for number in range(PAGE_SIZE + 1):
        Comment.objects.create(item=item, author=fan, text=f"Ha {number}")
    assert "Mark the rest as read" in inbox(member)
    assert has_mark(member)
    client_of(member).post("/inbox/read/")
    assert not has_mark(member)


def test_a_vote_asks_nothing_about_comments_or_notices(item, jokes, member, fan):
    add_comment(item, fan, "Bravo")
    client, other = client_of(member), make_item(jokes)
    client.post(f"/i/{make_item(jokes).pk}/vote/", {"value": 5}, follow=True)
    with local_caches.as_when_serving(), CaptureQueriesContext(connection) as queries:
        assert (
            'class="unread"' in client.post(f"/i/{other.pk}/vote/", {"value": 5}, follow=True).text
        )
    tables = ("inbox_", "comments_", "moderation_")
    assert [query for query in queries if any(table in query["sql"] for table in tables)] == []


def test_comments_and_notices_are_downloaded_and_forgotten(item, jokes, member, fan, moderator):
    add_comment(item, fan, "Bravo")
    add_comment(make_item(jokes, uploader=fan), member, "Likewise")
    Desk(moderator).decide(add_comment(item, fan, "Pills"), reason="No adverts")
    client = client_of(fan)
    data = json.loads(downloaded(client))
    assert {row["text"] for row in data["comments.comment.author"]} == {"Bravo", "Pills"}
    assert len(data["inbox.notice.member"]) == 2
    assert data["moderation.action.member"][0]["reason"] == "No adverts"

    assert has_mark(member)
    client.post("/my-data/forget/", {"password": PASSWORD})
    assert (Comment.objects.count(), Notice.objects.count(), has_mark(member)) == (0, 0, False)
    assert Action.objects.values_list("member", "comment").get() == (None, None)
