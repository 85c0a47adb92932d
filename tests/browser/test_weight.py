"""Bytes on the wire, headers included, from the production server."""

import pytest

from tests.browser.chromium import PHONE
from tests.browser.sample_site import LONG
from tests.browser.steps import vote

FIRST_VISIT_BYTES = 150_000
VOTE_BYTES = 25_000


@pytest.mark.parametrize("language", ["en", "el"])
def test_a_first_visit_and_each_vote_are_light(open_page, language):
    page = open_page(locale=language)
    requests = []
    page.on("request", lambda request: requests.append(request))

    def bytes_since_last_asked():
        page.wait_for_function("() => document.querySelector('#freddy img').complete")
        page.evaluate("document.fonts.ready")
        sizes = [request.sizes() for request in requests]
        requests.clear()
        return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)

    page.goto({"en": f"/i/{LONG}/", "el": "/s/ανέκδοτα/"}[language])
    # A headless browser does not ask for the icon by itself.
    icon = page.request.get(page.locator("link[rel=icon]").get_attribute("href")).body()
    first_visit = bytes_since_last_asked() + len(icon)
    votes = []
    for value in (1, 10, 5, 8, 3):
        vote(page, value)
        votes.append(bytes_since_last_asked())

    print(f"First visit: {first_visit} bytes. Heaviest vote: {max(votes)} bytes.")
    assert first_visit <= FIRST_VISIT_BYTES
    assert max(votes) <= VOTE_BYTES


def test_nothing_is_fetched_from_another_site(page, address):
    urls = []
    page.on("request", lambda request: urls.append(request.url))
    page.goto("/s/jokes/")
    vote(page, 5)
    assert all(url.startswith(f"{address}/") for url in urls)


@pytest.mark.parametrize("language", ["en", "el"])
def test_a_first_visit_to_home_is_light_apart_from_its_one_item(open_page, language):
    page = open_page(locale=language, viewport=PHONE)
    requests = []
    page.on("request", lambda request: requests.append(request))
    page.goto("/", wait_until="networkidle")
    files = {request.url.split("/")[4] for request in requests if "/media/" in request.url}
    sizes = [request.sizes() for request in requests if "/media/" not in request.url]
    total = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    print(f"First visit to home: {total} bytes.")
    assert len(files) <= 1
    assert total <= FIRST_VISIT_BYTES
