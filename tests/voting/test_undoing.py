"""Undo on the vote page and in the history, through the forms as they are rendered."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from agent.conditions import CONDITIONS
from agent.encounter import encounter_of
from tests.cast import make_item, visitor_behind
from voting import amending, ballot
from voting.models import Vote

STALE = "nothing was changed"


def form_of(page, selector, **typed):
    """Call it to send the page's form, as often as you like."""
    form = LexborHTMLParser(page.text).css_first(selector)
    fields = {each.attrs["name"]: each.attrs.get("value") or "" for each in form.css("input")}
    action = typed.pop("action", form.attrs["action"])
    return lambda: page.client.post(action, fields | typed, follow=True)


def cast(client, item, value):
    """Returns its Undo button."""
    page = client.post(f"/i/{item.pk}/vote/", {"value": value}, follow=True)
    return form_of(page, ".last-vote form")


def stored():
    return list(Vote.objects.order_by("time").values_list("item", "value", "time"))


@pytest.fixture
def thirty(client, jokes):
    items, visitor = [make_item(jokes) for _ in range(30)], visitor_behind(client)
    for item in items:
        ballot.cast(visitor, item, 6)
    return items


def rows(page):
    return [past.item for past in page.context["votes"]]


@pytest.mark.parametrize("clicks", [1, 2])
def test_undoing_a_changed_vote_brings_back_the_one_before_it_once(client, item, clicks):
    cast(client, item, 9)
    before = stored()
    undo = [cast(client, item, 3) for _ in range(clicks)][-1]
    assert "Your vote is 9 again" in undo().text
    assert STALE in undo().text
    assert stored() == before
    assert amending.recount([item.pk]) == []


def test_an_old_undo_button_leaves_a_newer_vote_alone(client, item):
    undo = cast(client, item, 9)
    cast(client, item, 3)
    assert STALE in undo().text
    assert Vote.objects.get().value == 3


def test_undoing_a_double_click_leaves_no_vote(client, item):
    cast(client, item, 9)
    cast(client, item, 9)()
    assert stored() == []


def test_freddy_greets_only_one_first_vote(client, item):
    def remark():
        page = client.post(f"/i/{item.pk}/vote/", {"value": 5}, follow=True)
        return CONDITIONS["first_vote"].holds(encounter_of(page.wsgi_request).situation)

    assert remark()
    client.post(f"/i/{item.pk}/undo/")
    assert not remark()


def test_the_history_pages_through_every_vote_newest_first(client, thirty):
    pages = [rows(client.get(f"/history/?page={page}")) for page in (1, 2, 3)]
    assert [item for page in pages for item in page] == thirty[::-1]


@pytest.mark.parametrize(
    ("action", "message"), [("change", "Changed from 6 to 2"), ("withdraw", "Your 6 is withdrawn")]
)
def test_a_row_of_the_history_stays_with_a_message_and_an_undo(client, thirty, action, message):
    before, page, item = stored(), client.get("/history/?page=2"), thirty[10]
    send = form_of(page, f"#item-{item.pk} form", value=2, action=f"/i/{item.pk}/{action}/")
    after = send()
    assert rows(after) == rows(page)
    assert message in after.text
    assert STALE in send().text
    undo = form_of(after, "form.notice")
    assert rows(undo()) == rows(page)
    undo()
    assert stored() == before
    assert message not in client.get(after.redirect_chain[-1][0]).text


def test_a_withdrawn_vote_cannot_be_forged_or_borrowed(client, thirty):
    item = thirty[0]
    token = client.post(f"/i/{item.pk}/withdraw/", follow=True).wsgi_request.GET["was"]
    client.post(f"/i/{item.pk}/undo/", {"withdrawn": f"x{token}"})
    type(client)().post(f"/i/{item.pk}/undo/", {"withdrawn": token})
    assert not item.votes.exists()
