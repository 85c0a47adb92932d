"""A mature item's words and files stay behind a veil on every page, unless they were asked for."""

from selectolax.lexbor import LexborHTMLParser

from content.favourites.saving import set_favourite
from content.models import Item
from members.visitors import change_preferences
from tests.cast import visitor_behind
from tests.world import SECRET, World, patterns


def pages_that_show_it(world, client):
    found = set()
    for name, arguments in patterns():
        if not name.endswith("None") and not name.startswith("admin:"):
            for _, text, _ in world.replies(client, name, arguments):
                page = LexborHTMLParser(text)
                for veil in page.css("details.veil"):
                    veil.decompose()
                if SECRET in page.html or world.item.thumbnail_file in page.html:
                    found.add(name)
    return found


def test_no_address_shows_a_mature_item_unasked(db, uploads):
    world = World()
    Item.objects.filter(pk=world.item.pk).change(mature=True)
    client = world.client("visitor")
    set_favourite(visitor_behind(client), world.item.pk, saved=True)
    # Their own data is a file to keep, not a page.
    assert pages_that_show_it(world, client) == {"accounts:download"}
    change_preferences(visitor_behind(client), show_mature=True)
    assert {"voting:item", "voting:history", "api:item"} <= pages_that_show_it(world, client)
