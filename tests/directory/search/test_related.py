import numpy as np
import pytest

from content.models import Item, Status
from content.search.models import EncoderSettings, EncoderState, ItemVector
from directory.search import relatives
from directory.search.relatives import METHODS
from members.visitors import change_preferences
from tests.cast import client_of, make_item, make_subject, visitor_behind, vote
from tests.retellings import LIGHTHOUSE, OTHER_LIGHTHOUSE


@pytest.fixture
def pair(jokes):
    return make_item(jokes, "Sea story", LIGHTHOUSE), make_item(jokes, "Sea legs", OTHER_LIGHTHOUSE)


def related(client, item, **query):
    return client.get(f"/api/items/{item.pk}/related", query).json()["results"]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_shows_its_score(client, pair, method):
    [other] = related(client, pair[0], method=method)
    assert (other["id"], other["match"] > 0) == (pair[1].pk, True)
    page = client.get(f"/i/{pair[0].pk}/related/", {"method": method}).text
    assert "Sea legs" in page
    assert any(label in page for label in ["Alike: ", "Matches: ", "agree: "])


def test_the_page_shows_matched_words_and_links_rare_ones_to_a_search(client, pair):
    assert "lighthouse" in related(client, pair[0])[0]["matched_words"]
    assert 'href="/search/?q=keeper"' in client.get(f"/i/{pair[0].pk}/related/").text


def test_the_aggregate_puts_the_best_voted_first(client, jokes):
    source, dull, good = (make_item(jokes, f"Frog {name}") for name in ["one", "two", "six"])
    vote(dull, 2)
    vote(good, 9)
    assert [o["id"] for o in related(client, source, method="aggregate")] == [good.pk, dull.pk]


def test_results_come_from_the_cache_table_until_an_item_changes(client, pair, monkeypatch):
    first = related(client, pair[0])
    with monkeypatch.context() as patch:
        patch.delattr(relatives, "related")
        assert related(client_of(), pair[0]) == first
    Item.objects.filter(pk=pair[1].pk).change(status=Status.REMOVED)
    assert related(client, pair[0]) == []


def test_a_mature_item_is_veiled_here_too(client, pair):
    Item.objects.filter(pk=pair[1].pk).change(mature=True)
    grown_up = client_of()
    change_preferences(visitor_behind(grown_up), show_mature=True)
    assert related(grown_up, pair[0])
    assert related(client, pair[0]) == related(client, pair[1]) == []
    page = client.get(f"/i/{pair[1].pk}/related/").text
    assert not any(word in page for word in ["Sea legs", "lighthouse"])


def test_a_waiting_item_has_no_public_related_page(client, jokes):
    waiting = make_item(jokes, status=Status.WAITING)
    assert client.get(f"/i/{waiting.pk}/related/").status_code == 404


def test_an_unknown_method_is_refused_with_the_choices(client, pair):
    reply = client.get(f"/i/{pair[0].pk}/related/?method=magic")
    assert (reply.status_code, "TTBasic" in reply.text) == (400, True)


def test_the_content_levenshtein_matcher_is_rationed(client, jokes):
    items = [make_item(jokes) for _ in range(22)]
    replies = [client.get(f"/i/{item.pk}/related/?method=CCLevenshtein") for item in items]
    assert replies[0].status_code == 200
    assert 429 in [reply.status_code for reply in replies]
    assert client.get(f"/i/{items[-1].pk}/related/").status_code == 200


def test_a_joke_told_in_both_languages_is_marked(client, jokes):
    english, other = make_item(jokes, "Frog", "Pond"), make_item(jokes, "Tax", "Form")
    greek = make_item(make_subject("Ανέκδοτα", language="el"), "Βάτραχος", "Λίμνη")
    for item, vector in (english, [99, 9, 0]), (greek, [99, 0, 9]), (other, [0, 99, 0]):
        stored = np.int8(vector).tobytes()
        ItemVector.objects.create(item=item, vector=stored, text_checksum=0, revision=1)
    EncoderState.objects.create(pk=1, ready=True, checksum="model")
    EncoderSettings(enabled=True).save()
    change_preferences(visitor_behind(client), languages=["en", "el"])
    first = related(client, english)[0]
    assert (first["id"], first["is_translation"]) == (greek.pk, True)
    assert "The same joke in another language" in client.get(f"/i/{english.pk}/related/").text
