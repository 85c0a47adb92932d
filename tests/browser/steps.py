"""What a visitor does on the vote page."""

from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser


def vote_button(page, value):
    return page.locator(f".ballot button[value='{value}']")


def wait_for_ballot(page):
    """It ignores taps and keys for a moment after a vote."""
    expect(page.locator(".ballot")).to_have_css("pointer-events", "auto")


def vote(page, value, act="click"):
    """Returns once the next item is showing."""
    before = page.url
    wait_for_ballot(page)
    getattr(vote_button(page, value), act)()
    expect(page).not_to_have_url(before)


def votes_in_history(page):
    """Newest first."""
    listing = page.request.get("/history/").text()
    return [int(vote.text()) for vote in LexborHTMLParser(listing).css(".history .vote")]


def open_item_menu(page):
    page.locator(".item .menu summary").click()
