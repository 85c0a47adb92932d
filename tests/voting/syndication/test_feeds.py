from io import BytesIO
from xml.etree import ElementTree

import pytest
from selectolax.lexbor import LexborHTMLParser

from content.models import Item, Status
from participation.posting.drafts import Draft
from participation.posting.submissions import post, prepare
from tests.cast import make_item, make_subject, visitor_behind, vote
from tests.content.media.samples import photo, video

ATOM = {"": "http://www.w3.org/2005/Atom"}


def feed_at(client, path="/s/jokes/new.atom"):
    reply = client.get(path)
    assert reply["Content-Type"] == "application/atom+xml; charset=utf-8"
    return ElementTree.fromstring(reply.content)


def texts(feed, tag):
    return [element.text for element in feed.findall(f"entry/{tag}", ATOM)]


def test_the_new_feed_lists_a_subjects_published_items_newest_first(client, jokes):
    make_item(jokes, "Old")
    make_item(jokes, "Waiting", status=Status.WAITING)
    make_item(make_subject("Sayings"), "Elsewhere")
    make_item(jokes, "New")
    assert texts(feed_at(client), "title") == ["New", "Old"]


def test_the_best_feed_follows_the_ranking(client, jokes):
    for title, value in (("Fair", 6), ("Great", 10), ("Poor", 2)):
        vote(make_item(jokes, title), value, value, value)
    assert texts(feed_at(client, "/s/jokes/best.atom"), "title") == ["Great", "Fair", "Poor"]


@pytest.mark.parametrize("order", ["new", "best"])
def test_a_mature_item_is_only_a_link_whoever_asks(client, jokes, order):
    item = make_item(jokes, "Naughty", "Naughty words", source="Naughty author", mature=True)
    vote(item, 9)
    visitor = visitor_behind(client)
    visitor.choices = {"show_mature": True}
    visitor.save()
    feed = feed_at(client, f"/s/jokes/{order}.atom")
    assert texts(feed, "id") == [f"http://testserver/i/{item.pk}/"]
    assert b"Naughty" not in ElementTree.tostring(feed)


def test_control_characters_and_markup_stay_harmless_text(client, db):
    subject = make_subject("Jo\x0bkes", slug="jokes", description="\x1b")
    make_item(subject, "<b>Bell\x07 & co", "<script>\x08a\ufffe]]>\nb", source="\x01")
    feed = feed_at(client)
    assert texts(feed, "title") == ["<b>Bell & co"]
    assert "<p>&lt;script&gt;a]]&gt;<br>b</p>" in texts(feed, "summary")[0]


def test_links_come_from_the_public_address(client, db, settings):
    settings.SITE_URL = "https://fun.example"
    subject = make_subject("Ανέκδοτα", language="el")
    item = make_item(subject, kind="picture", media_file="a.webp")
    feed = feed_at(client, f"/s/{subject.slug}/new.atom")
    links = [link.get("href") for link in feed.findall(".//link", ATOM)]
    assert len(links) == 4
    assert all(link.startswith("https://fun.example/") and link.isascii() for link in links)
    assert f'src="https://fun.example/media/{item.pk}/a.webp"' in texts(feed, "summary")[0]


def test_a_reader_gets_no_cookie_and_no_second_copy(client, jokes):
    item = make_item(jokes)
    first = client.get("/s/jokes/new.atom")
    known = {"If-None-Match": first["ETag"]}
    assert not first.cookies
    assert client.get("/s/jokes/new.atom", headers=known).status_code == 304
    Item.objects.filter(pk=item.pk).change(status=Status.REMOVED)
    assert client.get("/s/jokes/new.atom", headers=known).status_code == 200


def test_an_empty_subject_has_a_feed_and_an_unknown_one_has_none(client, jokes):
    assert texts(feed_at(client), "title") == []
    assert client.get("/s/nothing/new.atom").status_code == 404


@pytest.mark.parametrize("path", ["/", "/feeds/", "/s/jokes/best/", "/s/jokes/"])
def test_feed_readers_discover_the_feeds(client, jokes, path):
    make_item(jokes)
    page = LexborHTMLParser(client.get(path, follow=True).text)
    found = [link.attrs["href"] for link in page.css("head link[rel=alternate]")]
    assert found == ["/s/jokes/new.atom", "/s/jokes/best.atom"]
    assert page.css_first("footer a[href='/feeds/']")


@pytest.mark.parametrize(("content", "kind"), [(photo, "image/jpeg"), (video, "video/mp4")])
def test_a_file_is_enclosed_unless_it_is_mature(client, uploads, db, content, kind):
    subject = make_subject("Jokes", kinds=["picture", "video"])
    for title, mature in (("Plain", False), ("Naughty", True)):
        post(prepare(Draft(title, mature=mature, file=BytesIO(content()))), subject)
    [link] = feed_at(client).findall("entry/link[@rel='enclosure']", ATOM)
    file = client.get(link.get("href")).getvalue()
    assert (link.get("type"), link.get("length")) == (kind, str(len(file)))
