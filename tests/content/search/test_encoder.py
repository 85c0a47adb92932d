"""The sentence encoder as an admin turns it on, with a real model."""

import shutil

import numpy as np
import pytest

from content.models import Item
from content.search import encoding
from content.search.jobs import encode_items
from content.search.models import EncoderSettings, ItemVector
from content.search.vectors import item_meanings
from directory.jobs import keep_filing
from directory.models import Filing
from directory.topics import topic_at
from participation.reposts.jobs import check_by_meaning
from participation.reposts.models import Suspicion
from tests.cast import client_of, make_item, make_member, make_subject
from tests.retellings import BAKER, LIGHTHOUSE, LIGHTHOUSE_RETOLD
from voting.deleting import delete_items
from voting.taste.publishing import taste_model
from voting.taste.training import retrain

PAGE = "/admin/search/encodersettings/1/change/"


@pytest.fixture
def admin(db):
    return client_of(make_member("admin", is_staff=True, is_superuser=True))


def turn_on(admin, model):
    assert admin.post(PAGE, {"enabled": "on", "model": str(model)}).status_code == 302
    encode_items()


def related(client, item):
    return client.get(f"/api/items/{item.pk}/related").json()["results"]


def test_nothing_runs_until_it_is_turned_on(admin, jokes, monkeypatch):
    monkeypatch.delattr(encoding, "encode")
    make_item(jokes)
    encode_items()
    assert "Off." in admin.get(PAGE).text


def test_it_reaches_related_items_filing_taste_and_reposts(admin, client, jokes, encoder_folder):
    puppy = make_item(jokes, "Chewed", "My puppy chewed the sofa.")
    dog = make_item(jokes, "Eaten", "The dog ate our couch.")
    pasta = make_item(jokes, "Supper", "She boiled the spaghetti and grated some parmesan.")
    foreign = make_item(make_subject("Ανέκδοτα", language="el"), "Chewed", puppy.body + "!")
    original, retold = (make_item(jokes, "Sea", text) for text in (LIGHTHOUSE, LIGHTHOUSE_RETOLD))
    pets, cooking = topic_at("Pets"), topic_at("Cooking")
    keep_filing()
    assert dog.pk not in [other["id"] for other in related(client, puppy)]
    assert not Filing.objects.exclude(topic=None).exists()

    turn_on(admin, encoder_folder)
    assert "On. Items read: 6 of 6." in admin.get(PAGE).text
    assert related(client, dog)[0]["id"] in (puppy.pk, foreign.pk)
    assert item_meanings.get().meanings.translations(puppy.pk, ids(foreign, pasta)) == [foreign.pk]
    keep_filing()
    assert [Filing.objects.get(item=item).topic for item in (dog, pasta)] == [pets, cooking]
    retrain()
    assert taste_model().meaning_axes.shape[1] == 384
    check_by_meaning()
    assert Suspicion.objects.get(item=retold).original == original
    assert not ItemVector.objects.filter(checked=False).exists()

    # One that arrives later is filed by its words first, and again once it has been read.
    late = make_item(jokes, "Late", "Simmer the onions in olive oil.")
    keep_filing()
    encode_items()
    keep_filing()
    assert Filing.objects.get(item=late).topic == cooking

    admin.post(PAGE, {"model": str(encoder_folder)})
    assert not item_meanings.get().meanings


def ids(*items):
    return np.array([item.pk for item in items])


def test_vectors_follow_edits_deletions_and_another_model(admin, jokes, encoder_folder, tmp_path):
    edited, deleted, kept = (make_item(jokes, body=text) for text in (BAKER, "Gone", LIGHTHOUSE))
    turn_on(admin, encoder_folder)
    before = item_meanings.get()
    Item.objects.filter(pk=edited.pk).change(body="Something else entirely.")
    Item.objects.filter(pk=kept.pk).change(mature=True)
    delete_items([deleted.pk])
    encode_items()
    after = item_meanings.get()
    assert (after.meanings.stored([edited.pk]) != before.meanings.stored([edited.pk])).any()
    assert ItemVector.objects.get(revision__lte=before.revision).item == kept
    assert not encoding.has_encoding_to_do()

    other = shutil.copytree(encoder_folder, tmp_path / "other")
    with (other / "tokenizer.json").open("a") as file:
        file.write("\n")
    turn_on(admin, other)
    assert not item_meanings.get().meanings  # Until every item has been read again.
    encode_items()
    assert item_meanings.get().checksum not in ("", before.checksum)
    assert ItemVector.objects.filter(revision__gt=after.revision).count() == 2


def test_a_missing_model_only_turns_it_off_and_the_admin_sees_why(
    admin, client, jokes, encoder_folder, tmp_path
):
    item = make_item(jokes)
    turn_on(admin, encoder_folder)
    turn_on(admin, tmp_path / "gone")
    assert "There is no folder" in admin.get(PAGE).text
    assert not item_meanings.get().meanings
    assert not encoding.has_encoding_to_do()
    assert client.get(f"/i/{item.pk}/related/").status_code == 200
    turn_on(admin, encoder_folder)
    assert item.pk in item_meanings.get().meanings


@pytest.mark.parametrize("model", ["minilm", "../up/there", "https://example.org/a", "a/b/c"])
def test_a_model_that_is_neither_a_name_nor_a_full_path_is_refused(admin, model):
    assert "owner/model" in admin.post(PAGE, {"enabled": "on", "model": model}).text
    assert not EncoderSettings.current().enabled
