from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.management import CommandError
from django.utils import timezone

from directory.filing import settle
from directory.links import crawling
from directory.links.jobs import keep_crawling
from directory.links.models import CrawlSettings
from directory.models import FiledBy, Link, LinkStatus, Review
from directory.queue import queued
from tests.cast import client_of, make_member

CATS = "<title>Home</title><p>The kitten will purr, and clean its whiskers after milk.</p>"
SPACE = "<p>A rocket reached the comet, and went into orbit around the moon.</p>"
AGAIN = ("--recheck-days", 0)


def age(days):
    Link.objects.update(checked=timezone.now() - timedelta(days=days))


def linking(*references):
    return CATS + "".join(f'<a href="{reference}">more</a>' for reference in references)


def test_a_page_is_filed_by_its_text(web, crawl, topics):
    web.list("one/", CATS)
    web.list("two/", SPACE)
    web.list("three/", "Walks in the park", topic=topics.dogs)
    assert "Pages: 3 read." in crawl()
    filed = [web.link(place).topic for place in ("one/", "two/", "three/")]
    assert filed == [topics.cats, topics.space, topics.dogs]
    assert web.link("one/").title == "Home"


def test_without_labels_it_says_why_nothing_is_filed(web, crawl):
    web.list("one/", CATS)
    assert "has been filed by an editor or an import yet" in crawl()


def test_only_old_links_are_checked_again(web, crawl):
    web.list("one/", CATS)
    crawl()
    age(29)
    assert "No link is due" in crawl()
    age(31)
    crawl()
    assert web.visited() == ["one/", "one/"]


def test_a_dead_link_is_hidden_on_the_third_day_and_can_come_back(web, crawl, topics):
    web.list("one/", "Gone", 404, topic=topics.cats)
    for status in (LinkStatus.LISTED, LinkStatus.LISTED, LinkStatus.HIDDEN):
        crawl()
        crawl()
        assert web.link("one/").status == status
        age(1.1)
    assert web.link("one/").topic.link_count == 0
    web.serve("one/", CATS)
    age(31)
    assert "alive again" in crawl()
    link = web.link("one/")
    assert (link.status, link.failures, link.topic.link_count) == (LinkStatus.LISTED, 0, 1)


def test_an_outage_of_our_own_network_counts_against_no_link(web, crawl):
    for place in ("one/", "two/"):
        web.list(place, CATS)
    crawl()
    web.names |= {"one.test": None, "two.test": None}
    for _ in range(3):
        age(31)
        assert "this server may be offline" in crawl()
    assert set(Link.objects.values_list("status", "failures")) == {(LinkStatus.LISTED, 0)}
    web.names.clear()
    assert "Pages: 2 read." in crawl()


def test_a_vanished_host_is_hidden_even_if_no_other_link_is_due(web, crawl):
    web.list("one/", CATS)
    web.list("gone/")
    web.names["gone.test"] = None
    for _ in range(3):
        crawl()
        age(1.1)
    assert web.link("gone/").status == LinkStatus.HIDDEN


@pytest.mark.parametrize(
    ("body", "is_gone"),
    [
        ("<title>404 Not Found</title><p>Try the search.", True),
        ("<p>Sorry, the page you were looking for could not be found.", True),
        ("<p>Η σελίδα που ζητήσατε δεν βρέθηκε.", True),
        ("<p>The domain one.test may be for sale!", True),
        ("<title>Funny errors</title><p>Page not found, it said." + CATS * 20, False),
        ("<p>Lost cat not found yet. Kittens for sale.", False),
    ],
)
def test_a_soft_404_is_caught_on_the_first_visit_and_only_once(web, crawl, topics, body, is_gone):
    web.list("one/", body, topic=topics.cats)
    crawl()
    assert (web.link("one/").review == Review.CHANGED) == is_gone
    settle(web.link("one/"), topics.cats)
    assert "Pages: 1 read." in crawl(*AGAIN)


def test_an_inner_page_that_falls_back_to_the_front_page_goes_to_the_editors(web, crawl):
    for host in ("one", "two"):
        web.serve(f"{host}/", CATS)
    web.list("one/old/story", "", 301, Location="/")
    web.list("one/index.html", "", 301, Location="/")
    web.list("one/moved", "", 301, Location=web.url("two/"))
    crawl()
    assert Link.objects.get(review=Review.CHANGED) == web.link("one/old/story")


@pytest.mark.parametrize("status", [401, 403, 429])
def test_turning_the_spider_away_is_not_being_dead(web, crawl, status):
    web.list("one/", "No robots", status)
    assert f"skipped: turned away with status {status}" in crawl()
    assert web.link("one/").failures == 0


def test_links_that_people_hid_or_have_not_approved_are_left_alone(web, crawl):
    for place in ("editor/", "admin/", "waiting/"):
        web.list(place, CATS)
    Link.objects.update(failures=3)
    settle(web.link("editor/"), None)
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    admin.post(f"/admin/directory/link/{web.link('admin/').pk}/change/", {"status": "hidden"})
    Link.objects.filter(url__contains="waiting").update(status=LinkStatus.WAITING)
    crawl()
    assert web.hits == []


@pytest.mark.parametrize(
    ("later", "is_changed"),
    [
        ("<p>This domain is for sale. Make an offer today!</p>", True),
        (f"<nav>{CATS}</nav><p>Sorry, that page was not found.</p>", True),
        ("<script>park()</script>", True),
        (CATS + "<p>Update: she has caught her first mouse.</p>", False),
    ],
)
def test_a_greatly_changed_page_returns_to_the_editors(web, crawl, topics, later, is_changed):
    web.list("one/", CATS, topic=topics.cats)
    crawl()
    web.serve("one/", later)
    crawl(*AGAIN)
    link = web.link("one/")
    assert (link.review == Review.CHANGED) == ((Link, link.pk) in queued()) == is_changed
    assert (link.topic, link.filed_by) == (topics.cats, FiledBy.IMPORT)


def test_links_are_followed_to_the_given_depth_however_often_it_runs(web, crawl, topics):
    web.list("one/", linking("a#top", "/", "mailto:x@one.test", "dead", "moved", "secret"))
    web.serve("one/a", linking(web.url("two/b")))
    web.serve("one/moved", status=301, Location="/a")
    web.serve("one/secret", '<meta name="robots" content="noindex, nofollow">' + linking("z"))
    web.serve("two/b", linking("c") + '<a rel="nofollow" href="advert">buy</a>')
    crawl()
    assert web.visited() == ["one/"]
    for _ in range(2):
        crawl("--depth", 2, *AGAIN)
        urls = {link.url for link in Link.objects.filter(topic=topics.cats)}
        assert urls == {web.url(place) for place in ("one/", "one/a", "two/b")}
    assert Link.objects.count() == 3
    assert not {"two/c", "two/advert", "one/z"} & set(web.visited())


def test_a_stopped_crawl_goes_on_where_it_was(web, crawl):
    web.list("one/", linking("a", "b"))
    for place in ("one/a", "one/b"):
        web.serve(place, SPACE)
    web.list("one/second", CATS)
    for _ in range(4):
        assert "Pages: 1 " in crawl("--depth", 1, "--limit", 1)
    assert web.visited() == ["one/", "one/second", "one/a", "one/b"]


def test_an_interrupted_crawl_keeps_its_work(web, crawl, monkeypatch):
    def record_once(*arguments):
        if Link.objects.exclude(checked=None):
            raise KeyboardInterrupt
        return record_visit(*arguments)

    record_visit = crawling.record_visit
    web.list("one/a", CATS)
    web.list("one/b", CATS)
    with monkeypatch.context() as patch:
        patch.setattr(crawling, "record_visit", record_once)
        with pytest.raises(CommandError, match="Run crawl again"):
            crawl()
    assert "Pages: 1 read." in crawl()


def test_two_crawls_do_not_run_at_once(web, crawl, monkeypatch):
    monkeypatch.setattr(crawling, "LEASE_SECONDS", 0.01)
    cache.set(crawling.LEASE, True, 60)
    web.list("one/", CATS)
    with pytest.raises(CommandError, match="Another crawl"):
        crawl()
    assert web.hits == []


def test_the_worker_crawls_only_once_an_admin_lets_it(web, run_jobs):
    web.list("one/", CATS)
    web.list("one/dead")
    keep_crawling()
    assert web.hits == []
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    form = {"enabled": "on", "depth": 0, "delay": 0, "recheck_days": 30}
    admin.post("/admin/links/crawlsettings/1/change/", form)
    run_jobs()
    assert "kitten" in web.link("one/").page_text
    assert "status 404" in admin.get("/admin/links/trouble/").text


def test_the_switch_stops_the_worker_in_mid_crawl(web, monkeypatch):
    monkeypatch.setattr(crawling, "record_visit", lambda *_: CrawlSettings(enabled=False).save())
    web.list("one/a", CATS)
    web.list("one/b", CATS)
    CrawlSettings(enabled=True, delay=0).save()
    keep_crawling()
    assert web.visited() == ["one/a"]


@pytest.mark.parametrize(
    "option", ["--depth=-1", "--depth=99", "--delay=nan", "--threads=0", "--recheck-days=1e99"]
)
def test_a_senseless_option_is_named(crawl, option):
    with pytest.raises(CommandError, match=option.partition("=")[0]):
        crawl(option)
