"""What a visitor does on the vote page."""

from selectolax.lexbor import LexborHTMLParser

from tests.servers import wait_for


def vote_button(page, value):
    return page.locator(f".ballot button[value='{value}']")


def wait_for_ballot(page):
    """It ignores taps and keys for a moment after a vote."""
    wait_for(lambda: page.locator(".ballot").evaluate("ballot => !ballot.getAnimations().length"))


def vote(page, value, act="click"):
    """Returns once the next item is showing."""
    before = page.url
    wait_for_ballot(page)
    getattr(vote_button(page, value), act)()
    wait_for_next_page(page, before)


def wait_for_next_page(page, before):
    """Unlike `expect`, this returns only once `page.url` has changed too."""
    page.wait_for_url(lambda url: url != before)


def votes_in_history(page):
    """Newest first."""
    listing = page.request.get("/history/").text()
    return [int(vote.text()) for vote in LexborHTMLParser(listing).css(".history .vote")]


def open_item_menu(page):
    page.locator(".item .menu summary").click()
