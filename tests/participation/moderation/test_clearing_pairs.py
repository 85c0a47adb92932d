import pytest
from selectolax.lexbor import LexborHTMLParser

from content.models import Item
from participation.moderation import log
from participation.moderation.models import Action
from participation.reposts.models import Suspicion
from tests.cast import client_of, make_item

PAGE = "/moderation/reposts/many/"


@pytest.fixture
def reposts(jokes):
    """The least alike first."""
    original = make_item(jokes)
    return [
        Suspicion.objects.create(item=make_item(jokes), original=original, likeness=likeness).pk
        for likeness in (0.6, 0.7, 0.8)
    ]


def shown(client):
    boxes = LexborHTMLParser(client.get(PAGE).text).css("[name=shown]")
    return [box.attributes["value"] for box in boxes]


def waiting():
    return sorted(Suspicion.objects.open().values_list("pk", flat=True))


def test_the_ticked_pairs_are_cleared_together_and_come_back_together(moderator, reposts):
    client = client_of(moderator)
    pairs = shown(client)
    page = client.post(PAGE, {"shown": pairs, "ticked": pairs[:2], "which": "ticked"}, follow=True)
    assert "Cleared 2 pairs." in page.text
    assert waiting() == reposts[2:]
    log.undo(Action.objects.get().pk, moderator)
    assert waiting() == reposts


def test_clearing_a_page_spares_what_has_come_or_changed_since(moderator, jokes, reposts):
    client = client_of(moderator)
    form = {"shown": shown(client), "which": "shown"}
    Item.objects.filter(pk=reposts[0]).change(body="Now an exact copy")
    late = Suspicion.objects.create(item=make_item(jokes), original_id=reposts[1], likeness=1)
    for _ in range(2):
        client.post(PAGE, form)
    assert waiting() == [reposts[0], late.pk]
    assert Action.objects.count() == 1


@pytest.mark.parametrize("ticked", [[], ["x", "1", ":", f"{10**30}:a"]])
def test_nothing_ticked_clears_nothing(moderator, reposts, ticked):
    page = client_of(moderator).post(PAGE, {"ticked": ticked}, follow=True)
    assert "Tick the pairs" in page.text
    assert waiting() == reposts
