import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from content.comments.models import Comment
from content.comments.views import PAGE_SIZE
from content.models import Status
from members.models import SiteSettings
from participation.moderation import log
from participation.moderation.merging import merge
from runtime.limits import DAY, RateLimit
from tests.cast import client_of, make_item, make_member


@pytest.fixture
def item(jokes):
    return make_item(jokes)


def say(member, item, text):
    return client_of(member).post(f"/i/{item.pk}/comments/add/", {"text": text}, follow=True)


def thread(item, member=None):
    return client_of(member).get(f"/i/{item.pk}/comments/", follow=True).text


def test_a_comment_appears_at_once_and_stays_text(item, member):
    assert f'href="/i/{item.pk}/comments/"' in client_of().get(item.get_absolute_url()).text
    say(member, item, "<script>alert(1)</script>\r\n{{ 7 }} Καλό!")
    assert "&lt;script&gt;alert(1)&lt;/script&gt;\n{{ 7 }} Καλό!" in thread(item)


def test_a_newcomers_comment_waits_unless_the_admin_says_otherwise(item, newcomer, member):
    assert "waiting for approval" in say(newcomer, item, "First try").text
    assert "First try" not in thread(item) + thread(item, member)
    SiteSettings(approvals_needed=0).save()
    say(newcomer, item, "Second try")
    assert "Second try" in thread(item)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "required"), (" \u200b\n", "required"), ("a\0b", "Null"), ("x" * 2001, "at most 2000")],
)
def test_what_cannot_be_a_comment_is_refused_with_the_cause(item, member, text, message):
    reply = say(member, item, text)
    assert reply.status_code == 400
    assert message in reply.text
    assert not Comment.objects.exists()


def test_a_line_break_counts_as_one_character(item, member):
    say(member, item, "x\r\n" * 999 + "xx")
    assert len(Comment.objects.get().text) == 2000


def test_past_the_limit_a_member_keeps_what_they_typed(item, member, monkeypatch):
    monkeypatch.setattr("content.comments.writing.PER_DAY", RateLimit("few", 1, 1000 * DAY))
    say(member, item, "One")
    reply = say(member, item, "My precious second")
    assert (reply.status_code, Comment.objects.count()) == (429, 1)
    assert "My precious second" in reply.text


def test_a_double_click_makes_one_comment(item, member):
    say(member, item, "Ha")
    say(member, item, "Ha")
    assert Comment.objects.count() == 1


def test_an_unpublished_item_takes_no_comments(jokes, member):
    item = make_item(jokes, status=Status.REMOVED, uploader=member)
    assert say(member, item, "Unfair!").status_code == 409
    assert not Comment.objects.exists()


def test_authors_edit_and_delete_their_own(item, member):
    comment, client = (
        Comment.objects.create(item=item, author=member, text="Hah"),
        client_of(member),
    )
    client.post(f"/comments/{comment.pk}/edit/", {"text": "Hoho"})
    assert "Hoho" in thread(item)
    assert "edited" in thread(item)
    client.post(f"/comments/{comment.pk}/delete/")
    assert not Comment.objects.exists()


def test_a_newcomers_edit_waits_again(item, newcomer):
    comment = Comment.objects.create(item=item, author=newcomer, text="Harmless")
    client_of(newcomer).post(f"/comments/{comment.pk}/edit/", {"text": "Buy pills"})
    assert Comment.objects.get().status == Status.WAITING


def test_an_edit_does_not_bring_a_removed_comment_back(item, member):
    comment = Comment.objects.create(item=item, author=member, text="Rude", status=Status.REMOVED)
    reply = client_of(member).post(f"/comments/{comment.pk}/edit/", {"text": "Kind"})
    assert reply.status_code == 409
    assert Comment.objects.values_list("text", "status").get() == ("Rude", Status.REMOVED)
    assert client_of().get(comment.get_absolute_url()).status_code == 404


def test_comments_follow_merges_and_go_back_with_the_undo(item, jokes, member, moderator):
    second, third = make_item(jokes), make_item(jokes)
    say(member, third, "Heard it before")
    merge(third.pk, second.pk, moderator)
    last = merge(second.pk, item.pk, moderator)
    assert "Heard it before" in thread(item)
    assert item.title in thread(third)
    log.undo(last.pk, moderator)
    assert "Heard it before" not in thread(item)
    assert "Heard it before" in thread(second)


def test_a_mature_item_and_its_comments_stay_veiled(jokes, member):
    item = make_item(jokes, body="Two socks shared a dryer.", mature=True)
    say(member, item, "Oh my")
    before, *veils = thread(item).split('<details class="veil">')
    hidden = [veil.partition("</details>")[0] for veil in veils]
    assert "socks" not in before
    assert "socks" in hidden[0]
    assert "Oh my" in hidden[1]


def test_a_new_comment_is_shown_on_its_own_page_of_a_long_thread(item, member):
    Comment.objects.bulk_create(
        Comment(item=item, author=member, text="Ha") for _ in range(PAGE_SIZE)
    )
    assert "The last word" in say(member, item, "The last word").text
    assert "The last word" not in thread(item)


def test_more_comments_cost_no_more_queries(item):
    def queries_after(names):
        for name in names:
            Comment.objects.create(item=item, author=make_member(name), text="Ha")
        thread(item)
        with CaptureQueriesContext(connection) as queries:
            thread(item)
        return len(queries)

    assert queries_after(["anna"]) == queries_after(["boris", "carla", "dora"])
