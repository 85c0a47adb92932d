from xml.etree import ElementTree

import pytest
from protego import Protego

from content.models import Status
from directory.topics import topic_at
from runtime import local_caches
from tests.cast import make_item
from voting.syndication import sitemaps

SITE = "https://fun.example"


@pytest.fixture(autouse=True)
def _public_address(settings, db):
    settings.SITE_URL = SITE


def listed(client, path):
    places = ElementTree.fromstring(client.get(path).content).iter(f"{{{sitemaps.NAMESPACE}}}loc")
    addresses = [place.text for place in places]
    assert all(address.startswith(f"{SITE}/") for address in addresses)
    return [address.removeprefix(SITE) for address in addresses]


def whole_sitemap(client):
    return [path for page in listed(client, "/sitemap.xml") for path in listed(client, page)]


def test_the_sitemap_lists_each_public_item_and_topic_once(client, jokes, monkeypatch):
    monkeypatch.setattr(sitemaps, "BLOCK", 2)
    public = [make_item(jokes) for _ in range(5)] + [topic_at(name) for name in "ABC"]
    make_item(jokes, mature=True)
    make_item(jokes, status=Status.WAITING)
    paths = [path for path in whole_sitemap(client) if path[-2:-1].isdecimal()]
    assert paths == [each.get_absolute_url() for each in public]


def test_crawlers_may_and_can_fetch_all_that_the_sitemap_lists(client, jokes):
    make_item(jokes)
    topic_at("Animals")
    rules = Protego.parse(client.get("/robots.txt").text)
    assert list(rules.sitemaps) == [f"{SITE}/sitemap.xml"]
    for path in whole_sitemap(client):
        assert rules.can_fetch(SITE + path, "bot")
        assert client.get(path).status_code == 200
    for path in ("/search/?q=a", "/i/1/related/", "/history/", "/api/next"):
        assert not rules.can_fetch(SITE + path, "bot")


def test_an_empty_site_has_a_sitemap(client):
    assert "/" in whole_sitemap(client)


@pytest.mark.parametrize("kind", ["items", "topics"])
def test_a_page_past_the_end_is_not_found(client, kind):
    assert client.get(f"/sitemap-{kind}-{'9' * 18}.xml").status_code == 404


def test_items_are_listed_without_a_query(client, jokes, django_assert_num_queries):
    make_item(jokes)
    page = listed(client, "/sitemap.xml")[1]
    with local_caches.as_when_serving(), django_assert_num_queries(0):
        assert len(listed(client, page)) == 1
