"""What a visitor's preferences hide stays behind a veil on every page and in the API."""

import pytest
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from content.favourites.saving import set_favourite
from content.models import Item
from members.visitors import change_preferences
from tests.cast import client_of, make_item, visitor_behind
from tests.world import SECRET, World, patterns
from voting.ballot import cast

# These have no reader whose preferences could apply.
SAME_FOR_ALL = {"syndication:new", "syndication:best"}
JOKE = "A walrus walks into a bar, orders a bucket of clams and asks who has seen his tusks."


def shown(html):
    """Without the veils, and the link previews that are meant for someone else."""
    page = LexborHTMLParser(html)
    for hidden in page.css("details.veil, meta[property], a[href^='mailto:']"):
        hidden.decompose()
    return page.html


def pages_that_show_it(world, client):
    found = set()
    for name, arguments in patterns():
        if not name.endswith("None") and not name.startswith("admin:"):
            for _, text, _ in world.replies(client, name, arguments):
                if SECRET in shown(text) or world.item.thumbnail_file in shown(text):
                    found.add(name)
    return found


@pytest.fixture
def world(db, uploads):
    world = World()
    Item.objects.filter(pk=world.item.pk).change(source=f"{SECRET} source")
    world.reader = world.client("visitor")
    set_favourite(visitor_behind(world.reader), world.item.pk, saved=True)
    return world


def test_no_page_shows_a_mature_item_unasked(world):
    Item.objects.filter(pk=world.item.pk).change(mature=True)
    # Their own data is a file to keep, not a page.
    assert pages_that_show_it(world, world.reader) == {"accounts:download"}
    change_preferences(visitor_behind(world.reader), show_mature=True)
    assert {"voting:item", "voting:history", "api:item"} <= pages_that_show_it(world, world.reader)


def test_no_page_shows_an_item_with_a_muted_word(world):
    change_preferences(visitor_behind(world.reader), muted_words=["sources"])
    assert pages_that_show_it(world, world.reader) - SAME_FOR_ALL == {"accounts:download"}


def test_only_pages_that_name_a_hidden_subject_show_its_items(world):
    change_preferences(visitor_behind(world.reader), hidden_subjects=[world.item.subject_id])
    named = {"voting:best", "voting:worst", "search:search", "api:search", "api:items"}
    named |= {"api:next_item", "voting:new", "voting:top"}
    assert pages_that_show_it(world, world.reader) - SAME_FOR_ALL - named == {"accounts:download"}


@pytest.mark.parametrize("hiding", ["word", "subject"])
def test_the_repost_warning_veils_the_original(jokes, member, hiding):
    make_item(jokes, "Tusks", JOKE, source="Clambake")
    client = client_of(member)
    choices = {"muted_words": ["clambake"]} if hiding == "word" else {"hidden_subjects": [jokes.pk]}
    change_preferences(visitor_behind(client, member), **choices)
    reply = client.post("/add/", {"subject": "jokes", "title": "Mine", "body": f"So: {JOKE}"})
    assert "here already" in reply.text
    assert "Tusks" not in reply.text


@pytest.mark.parametrize("hiding", ["word", "subject"])
def test_your_taste_leaves_out_what_was_hidden_after_the_vote(client, jokes, hiding):
    visitor = visitor_behind(client)
    for _ in range(4):
        cast(visitor, make_item(jokes, "Tusks", JOKE), 10)
        cast(visitor, make_item(jokes), 2)
    assert "tusks" in client.get(reverse("taste:profile")).text.lower()
    choices = {"muted_words": ["clam"]} if hiding == "word" else {"hidden_subjects": [jokes.pk]}
    change_preferences(visitor, **choices)
    page = client.get(reverse("taste:profile")).text.lower()
    assert not [word for word in ("tusks", "walrus", "clams") if word in page]


def test_an_author_sees_which_mature_item_they_are_deleting(jokes, member):
    item = make_item(jokes, "Tusks", JOKE, mature=True, uploader=member)
    page = shown(client_of(member).get(f"/i/{item.pk}/delete/").text)
    assert "Tusks" in page
    assert JOKE in page
