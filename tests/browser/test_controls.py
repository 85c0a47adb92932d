from playwright.sync_api import expect

from tests.browser.sample_site import SHORT
from tests.browser.scenes import ask_for_an_unknown_language, submit
from tests.browser.steps import vote
from tests.cast import PASSWORD


def test_a_queue_is_worked_by_keyboard_on_a_greek_layout_too(open_page):
    page = open_page("moderator")
    page.goto("/moderation/reposts/")
    entries = page.locator("[data-entry] h2 + form")
    first, _, *rest = actions = entries.evaluate_all("forms => forms.map(f => f.action)")

    page.locator("body").dispatch_event("keydown", {"key": "ξ", "code": "KeyJ"})
    page.keyboard.press("b")

    expect(entries).to_have_count(len(actions) - 1)
    assert entries.evaluate_all("forms => forms.map(f => f.action)") == [first, *rest]


def test_the_share_link_is_copied(open_page, address):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"/i/{SHORT}/share/")
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == f"{address}/i/{SHORT}/"


def test_the_menu_closes_on_escape_and_on_a_click_elsewhere(phone):
    phone.goto("/history/")
    link = phone.locator(".menu").get_by_role("link", name="Preferences")
    for close in (lambda: phone.keyboard.press("Escape"), lambda: phone.mouse.click(2, 600)):
        phone.get_by_text("Menu", exact=True).click()
        expect(link).to_be_in_viewport()
        close()
        expect(link).to_be_hidden()


def test_signing_in_returns_to_the_item_that_a_vote_swapped_in(page):
    page.goto(f"/i/{SHORT}/")
    vote(page, 7)
    reached = page.url
    page.locator(".site-footer").get_by_role("link", name="Sign in").click()
    submit(page, login="twin", password=PASSWORD)
    assert page.url == reached


def test_changing_language_on_a_refused_form_leads_home(page, address):
    page.goto("/rules/")
    ask_for_an_unknown_language(page)
    page.get_by_role("button", name="Ελληνικά").click()
    expect(page).to_have_url(f"{address}/")
