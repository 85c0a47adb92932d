import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.sample_site import MATURE, MEMBERS_OWN, SHORT
from tests.browser.steps import (
    open_item_menu,
    vote,
    vote_button,
    votes_in_history,
    wait_for_ballot,
    wait_for_next_page,
)

with_and_without_script = pytest.mark.parametrize("script", [True, False])


@with_and_without_script
def test_a_vote_brings_the_next_item_and_shows_how_the_last_one_did(open_page, script):
    page = open_page(java_script_enabled=script)
    page.goto("/")
    page.get_by_role("link", name="Make me laugh").click()
    title = page.locator("h1").inner_text()
    expect(page.locator(".histogram")).to_have_count(0)

    vote(page, 7)

    expect(page).to_have_url(re.compile(r"/i/\d+/\?from=all$"))
    expect(page).to_have_title(f"{page.locator('h1').inner_text()} · myFreddy")
    expect(page.locator(".last-vote .vote")).to_have_text("7")
    expect(page.locator(".last-vote a")).to_have_text(title)
    expect(page.locator(".last-vote .histogram")).to_be_visible()
    expect(page.locator("#freddy img")).to_be_visible()
    assert votes_in_history(page) == [7]


@with_and_without_script
def test_undo_withdraws_the_vote_and_returns_to_its_item(open_page, script):
    page = open_page(java_script_enabled=script)
    page.goto(f"/i/{SHORT}/")
    vote(page, 2)

    page.get_by_role("button", name="Undo").click()

    expect(page).to_have_url(f"/i/{SHORT}/")
    expect(page.locator("h1")).to_have_text("The lift")
    assert votes_in_history(page) == []


@with_and_without_script
def test_after_back_a_vote_goes_to_the_item_on_that_page(open_page, script):
    page = open_page(java_script_enabled=script)
    page.goto(f"/i/{SHORT}/")
    vote(page, 9)

    page.go_back()
    expect(page.locator("h1")).to_have_text("The lift")
    vote(page, 3)

    assert votes_in_history(page) == [3]
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Your vote is 9 again.").first).to_be_visible()
    assert votes_in_history(page) == [9]


def test_reloading_does_not_skip_an_item(page):
    page.goto("/s/jokes/")
    vote(page, 5)
    title = page.locator("h1").inner_text()
    page.reload()
    expect(page.locator("h1")).to_have_text(title)


def test_an_items_links_follow_it_after_a_swap(page):
    page.goto(f"/i/{SHORT}/")
    vote(page, 5)
    item = page.url
    open_item_menu(page)
    page.get_by_role("link", name="related items").click()
    expect(page).to_have_url(f"{item}related/")


def test_the_topic_of_an_item_that_a_vote_brought_can_be_found_and_disputed(page):
    page.goto("/s/sayings/")
    vote(page, 5)
    open_item_menu(page)
    page.get_by_role("link", name="Topic and related").click()
    page.get_by_role("link", name="Wrong topic?").click()
    expect(page.get_by_role("button", name="Tell the editors")).to_be_visible()


def test_the_keys_1_to_9_and_0_vote(page):
    page.goto("/s/jokes/")
    for key in "1234567890":
        before = page.url
        wait_for_ballot(page)
        page.keyboard.press(key)
        wait_for_next_page(page, before)
    assert votes_in_history(page) == [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]


def test_typing_1_and_0_is_one_ten(page):
    page.clock.install()
    page.set_viewport_size({"width": 1200, "height": 800})
    page.goto(f"/i/{SHORT}/")
    page.keyboard.type("10")
    expect(page.locator(".last-vote .vote")).to_have_text("10")
    wait_for_ballot(page)
    page.clock.run_for(2000)
    assert votes_in_history(page) == [10]


def test_space_after_a_click_and_a_held_enter_cast_no_more_votes(page):
    page.goto(f"/i/{SHORT}/")
    vote(page, 8)
    wait_for_ballot(page)
    page.keyboard.press("Space")
    vote_button(page, 4).focus()
    page.keyboard.down("Enter")
    expect(page.locator(".last-vote .vote")).to_have_text("4")
    wait_for_ballot(page)
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    vote(page, 6)
    assert votes_in_history(page) == [6, 4, 8]


@with_and_without_script
def test_a_second_tap_does_not_land_on_the_next_item(open_page, script):
    page = open_page(java_script_enabled=script, reduced_motion="reduce")
    # Stopping the animations' clock holds the ballot in the moment after a vote.
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.goto(f"/i/{SHORT}/")
    vote(page, 8)
    expect(page.locator(".ballot")).to_have_css("pointer-events", "none")


def test_keys_do_not_vote_while_typing_or_once_switched_off(page):
    page.goto(f"/i/{SHORT}/")
    page.keyboard.press("/")
    page.keyboard.type("42")
    expect(page.get_by_role("searchbox")).to_have_value("42")
    page.get_by_label("Keyboard shortcuts").uncheck()
    page.reload()
    page.keyboard.press("1")

    vote(page, 6)

    assert votes_in_history(page) == [6]


def test_a_double_click_does_not_vote_on_the_next_item_too(page):
    page.goto(f"/i/{SHORT}/")
    vote(page, 8)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    vote(page, 4)

    assert votes_in_history(page) == [4, 8]


def test_a_vote_keeps_the_focus_and_is_read_out(page):
    page.goto(f"/i/{SHORT}/")
    vote_button(page, 6).press("Enter")

    expect(page.locator("#announcer")).to_contain_text(re.compile(r"You gave 6 to:\s+The lift"))
    expect(page.locator("#announcer")).to_contain_text(page.locator(".item-body").inner_text())
    expect(vote_button(page, 6)).to_be_focused()


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (lambda route: route.abort(), "Your vote did not get through."),
        (lambda route: route.fulfill(status=502), "Your vote did not get through."),
        (lambda route: route.fulfill(status=429), "Too fast"),
    ],
    ids=["offline", "server down", "rate limit"],
)
def test_a_vote_that_fails_says_so_and_can_be_retried(page, failure, message):
    page.route("**/vote/", failure)
    page.goto(f"/i/{SHORT}/")
    page.keyboard.press("8")
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.locator("h1")).to_have_text("The lift")
    page.unroute("**/vote/")

    page.get_by_role("button", name="Try again").click()

    expect(page.locator(".last-vote .vote")).to_have_text("8")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert votes_in_history(page) == [8]


def test_a_refused_vote_shows_the_reason_and_keeps_the_address(page):
    page.goto(f"/i/{SHORT}/")
    page.context.clear_cookies()
    page.keyboard.press("8")
    expect(page.locator("h1")).to_have_text("That form has gone stale")
    expect(page).to_have_url(f"/i/{SHORT}/")


def test_voting_leaves_no_page_in_the_browsers_storage(page):
    page.goto("/s/jokes/")
    vote(page, 5)
    stored = page.evaluate("Object.values({...localStorage, ...sessionStorage})")
    assert set(stored) <= {urlsplit(page.url).path}


def test_a_vote_can_be_changed_and_withdrawn_in_the_history(page):
    page.goto(f"/i/{SHORT}/")
    vote(page, 5)
    page.goto("/history/")

    page.get_by_label("Your vote").select_option("10")
    page.get_by_role("button", name="Change").click()
    expect(page.locator(".history .vote")).to_have_text("10")

    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_text("is withdrawn")).to_be_in_viewport()
    assert votes_in_history(page) == []


def test_a_mature_item_stays_veiled_until_asked_for(page):
    page.goto(f"/i/{MATURE}/")
    expect(page.get_by_text("Two socks")).to_be_hidden()
    page.get_by_text("Show it anyway?").click()
    expect(page.get_by_text("Two socks")).to_be_visible()


def test_a_member_gets_no_ballot_for_their_own_item(open_page):
    page = open_page("member")
    page.goto(f"/i/{MEMBERS_OWN}/")
    expect(page.get_by_role("link", name="Vote on theirs")).to_be_visible()
    expect(page.locator(".ballot")).to_have_count(0)


def test_the_site_learns_the_visitors_time_zone(open_page):
    page = open_page(timezone_id="Asia/Kolkata")
    page.goto("/")
    assert "utc_offset=330" in page.evaluate("document.cookie")
