import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.steps import vote_button, wait_for_ballot


def tap_vote(page, value):
    wait_for_ballot(page)
    vote_button(page, value).tap()


@pytest.mark.parametrize("script", [True, False])
def test_todays_five_is_played_on_a_phone(open_page, script):
    page = open_page(viewport=PHONE, is_mobile=True, has_touch=True, java_script_enabled=script)
    page.goto("/today/")
    page.locator(".poster .primary").tap()
    for _ in range(5):
        tap_vote(page, 7)
        page.locator("#guess").fill("6.5")
        expect(page.locator(".slider button")).to_have_text(
            "Guess 6.5" if script else "Guess", use_inner_text=True
        )
        wait_for_ballot(page)
        page.locator(".slider button").tap()
        expect(page.locator(".verdict")).to_contain_text("6.5")
        page.locator(".verdict .button").tap()
    result = page.locator("#to-share").input_value()
    assert result.endswith("/today/?in=en")
    page.goto("/today/")
    expect(page.locator("#to-share")).to_have_value(result)
    if script:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.get_by_role("button", name="Send to a chat").tap()
        expect(page.locator(".share-box button")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == result
