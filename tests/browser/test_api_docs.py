from playwright.sync_api import expect

from tests.browser.sample_site import SHORT


def test_the_api_can_be_tried_from_its_docs_page_with_nothing_from_elsewhere(page, address):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/docs")
    page.get_by_text("Cast Vote").click()
    page.get_by_role("button", name="Try it out").click()
    page.locator("textarea").fill(f'{{"item": {SHORT}, "value": 7}}')
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"histogram"')
    assert [url for url in asked if not url.startswith((address, "data:"))] == []
