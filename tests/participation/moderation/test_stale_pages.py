"""Forms are taken from real pages, and sent after someone else has acted."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from content.comments.models import Comment
from content.comments.writing import edit_comment
from content.models import Item, Status
from directory.listing import NewLink, suggest_link
from directory.models import LinkStatus
from directory.topics import topic_at
from participation.moderation.merging import pair_up
from participation.moderation.models import Action
from tests.cast import client_of, downloaded, make_item, make_member
from tests.participation.moderation.desk import Desk, fresh


def buttons_on(desk, url):
    """For each button that decides something, a call that presses it and returns the message."""
    calls = []
    for form in LexborHTMLParser(desk.client.get(url).text).css("main form[action]"):
        fields = {i.attrs["name"]: i.attrs.get("value") or "Cats" for i in form.css("input")}
        for button in form.css("button") if "/undo/" not in form.attrs["action"] else []:
            pressed = {button.attrs.get("name", "pressed"): button.attrs.get("value", "")}

            def press(url=form.attrs["action"], fields=fields | pressed):
                reply = desk.client.post(url, fields, follow=True)
                return " ".join(map(str, reply.context["messages"]))

            calls.append(press)
    assert len(calls) > 1
    return calls


def assert_refused(buttons, saying):
    decided = Action.objects.count()
    for press in buttons:
        assert saying in press()
    assert Action.objects.count() == decided


@pytest.fixture
def other(db):
    return Desk(make_member("boris", is_moderator=True))


def test_nothing_overrides_anothers_approval(desk, other, jokes, newcomer):
    item = make_item(jokes, uploader=newcomer, status=Status.WAITING)
    buttons = buttons_on(desk, "/moderation/")
    other.decide(item, "approve")
    assert_refused(buttons, "boris: approved")


def test_nothing_overrides_anothers_dismissal(desk, other, jokes):
    item = make_item(jokes)
    client_of().post(f"/i/{item.pk}/report/", {"reason": "spam"})
    buttons = buttons_on(desk, "/moderation/")
    other.decide(item, "dismiss")
    assert_refused(buttons, "boris: dismissed reports")


def test_a_report_that_came_later_is_not_dismissed_unread_but_delays_no_removal(desk, jokes):
    item = make_item(jokes)
    client_of().post(f"/i/{item.pk}/report/", {"reason": "broken"})
    dismiss, *_, remove = buttons_on(desk, "/moderation/")
    client_of().post(f"/i/{item.pk}/report/", {"reason": "offensive"})
    assert_refused([dismiss], "read them again")
    assert remove() == "Done."


@pytest.mark.parametrize("answer", [0, 1, 2])
def test_a_pair_is_answered_once(desk, other, jokes, answer):
    pair_up(make_item(jokes), make_item(jokes))
    buttons = buttons_on(desk, "/moderation/reposts/")
    buttons_on(other, "/moderation/reposts/")[answer]()
    assert_refused(buttons, "boris: ")


def test_a_pair_is_not_answered_after_an_edit(desk, jokes):
    pair_up(make_item(jokes), make_item(jokes))
    buttons = buttons_on(desk, "/moderation/reposts/")
    Item.objects.filter(pk=Item.objects.last().pk).change(body="Buy pills.")
    assert_refused(buttons, "look again")


def test_a_link_that_was_removed_as_spam_is_not_filed(desk, other, newcomer):
    link = suggest_link(newcomer, NewLink("https://spam.test/", topic_id=topic_at("Cats").pk))
    buttons = buttons_on(desk, "/topics/queue/")
    other.decide(link, reason="spam")
    assert_refused(buttons, "dealt with already")
    assert (fresh(link).status, fresh(newcomer).approvals) == (LinkStatus.HIDDEN, 0)


@pytest.mark.parametrize("approvals", [0, 10])
def test_the_queue_shows_the_words_that_were_reported(desk, jokes, approvals):
    author, reporter = make_member("anna", approvals=approvals), client_of()
    comment = Comment.objects.create(item=make_item(jokes), author=author, text="You oaf")
    reporter.post(f"/comments/{comment.pk}/report/", {"reason": "offensive"})
    assert "When it was reported" not in desk.client.get("/moderation/").text
    edit_comment(comment, "Lovely joke")
    page = desk.client.get("/moderation/").text
    assert page.index("Lovely joke") < page.index("When it was reported") < page.index("You oaf")
    assert "You oaf" not in downloaded(reporter)


def test_the_pair_shows_what_a_merge_would_carry_over(desk, jokes):
    saucy = make_item(jokes, mature=True)
    pair_up(make_item(jokes), saucy)
    client_of().post(f"/i/{saucy.pk}/report/", {"reason": "spam"})
    page = desk.client.get("/moderation/reposts/").text
    assert all(words in page for words in ("For grown-ups", "1 open report", "That marks it"))


@pytest.mark.parametrize("url", ["/moderation/", "/moderation/log/"])
def test_the_u_key_undoes_the_whole_of_ones_own_last_action(desk, other, jokes, member, url):
    posts = [make_item(jokes, uploader=member) for _ in range(2)]
    desk.ban(member, remove_posts="on")
    other.decide(anothers := make_item(jokes), reason="spam")
    [key] = LexborHTMLParser(desk.client.get(url).text).css("form:has([data-key=u])")
    desk.client.post(key.attrs["action"])
    assert list(Item.objects.published().order_by("pk")) == posts
    assert (fresh(member).is_active, fresh(anothers).status) == (True, Status.REMOVED)


def test_the_log_lists_a_bans_posts_under_it(desk, jokes, member):
    item = make_item(jokes, uploader=member)
    desk.ban(member, remove_posts="on")
    link = f"?part_of={Action.objects.get(verb='ban').pk}"
    log = desk.client.get("/moderation/log/").text
    assert (link in log, item.title in log) == (True, False)
    assert item.title in desk.client.get(f"/moderation/log/{link}").text
    assert "Lift the ban" in desk.client.get(f"/moderation/ban/{member.pk}/").text
