"""Bytes on the wire, headers included, from the production server."""

import pytest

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
