"""Voting from a list and from home, and the bar of places, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.steps import vote, votes_in_history


@pytest.mark.parametrize("script", [True, False])
def test_a_vote_and_its_undo_keep_the_place_in_the_list(open_page, script):
    page = open_page(viewport=PHONE, java_script_enabled=script)
    page.goto("/new/?subject=sayings")
    card = page.locator("#" + page.locator(".feed > li").nth(5).get_attribute("id"))
    card.locator("[value='8']").click()
    expect(card.locator(".average")).to_be_in_viewport()
    assert votes_in_history(page) == [8]
    card.get_by_role("button", name="Undo").click()
    expect(card.locator(".vote")).to_have_count(0)
    expect(card).to_be_in_viewport()
    assert votes_in_history(page) == []


def test_a_stale_undo_says_so_in_its_card(phone):
    phone.goto("/new/?subject=sayings")
    card = phone.locator(".feed > li").first
    card.locator("[value='8']").click()
    undo = card.get_by_role("button", name="Undo")
    expect(undo).to_be_visible()
    undo.evaluate("button => button.value = 'older'")
    undo.click()
    expect(card.get_by_role("alert")).to_contain_text("no longer")
    card.locator("[value='3']").click()
    expect(card.locator(".vote")).to_have_text("3")


def test_a_phone_has_five_places_under_the_thumb_until_the_ballot_needs_the_room(phone):
    phone.goto("/")
    places = phone.locator(".places > a:visible, .places summary")
    expect(places).to_have_count(5)
    boxes = [place.bounding_box() for place in places.all()]
    assert all(box["y"] > PHONE["height"] - 60 and box["height"] >= 44 for box in boxes)
    ballot = phone.locator(".ballot").bounding_box()
    assert ballot["y"] + ballot["height"] <= boxes[0]["y"]
    vote(phone, 7)
    expect(places).to_have_count(1)
    assert votes_in_history(phone) == [7]
