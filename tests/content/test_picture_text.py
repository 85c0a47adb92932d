"""The words in a picture count wherever the words of a text do."""

import pytest

from content.models import Kind
from tests.cast import make_item, visitor_behind
from tests.recommend.taste.community import TEXTS
from voting import ballot
from voting.taste.predicting import predict
from voting.taste.training import retrain


@pytest.fixture
def picture_saying(jokes):
    fields = {"kind": Kind.PICTURE, "media_file": "picture.webp", "untitled": True}
    return lambda words: make_item(jokes, "Picture", "", picture_text=words, **fields)


def test_they_find_related_items(client, jokes, picture_saying):
    picture = picture_saying("THE LIGHTHOUSE KEEPER FEEDS HIS PARROT")
    picture_saying("MY DIET STARTS ON MONDAY")
    text = make_item(jokes, "At sea", "A lighthouse keeper taught a parrot to swim.")
    for asked, found in [(picture, text), (text, picture)]:
        related = client.get(f"/api/items/{asked.pk}/related").json()["results"]
        assert [each["id"] for each in related] == [found.pk]


@pytest.mark.parametrize(("on_lawyers", "on_cats"), [(10, 1), (1, 10)])
def test_the_taste_model_learns_from_them(client, picture_saying, on_lawyers, on_cats):
    pictures = [picture_saying(text) for text in TEXTS]
    lawyers, cats = pictures[:10], pictures[10:]
    retrain()
    visitor = visitor_behind(client)
    for lawyer, cat in zip(lawyers[:8], cats, strict=False):
        ballot.cast(visitor, lawyer, on_lawyers)
        ballot.cast(visitor, cat, on_cats)
    visitor.refresh_from_db()
    lawyer, cat = predict(visitor, [lawyers[9], cats[9]]).expected
    assert (lawyer - cat if on_lawyers > on_cats else cat - lawyer) > 1
