import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from content.models import Item, Kind, Status
from content.search.documents import visible_rows
from content.search.live import live_index
from content.visibility import (
    VEILS,
    ItemArrays,
    is_visible,
    veil_of,
    visible_items,
    visible_mask,
    with_subject_shown,
)
from members.preferences import Preferences
from members.visitors import change_preferences
from tests.cast import make_item, make_subject, visitor_behind, vote

pytestmark = pytest.mark.django_db

# The stems of "gat" and "γάτα" differ only in their case.
WORDS = ["witch", "witches", "lawyer", "gat", "γάτα", "ΓΑΤΕΣ", "100%", "a_b", "tv", "TVs", "old"]


@pytest.fixture
def items():
    random = np.random.default_rng(0)
    subjects = [make_subject(name, language=name[:2]) for name in ("en1", "en2", "el1")]
    return [
        make_item(
            subjects[number % 3],
            *random.choice(WORDS, 2),
            source=random.choice([*WORDS, ""]),
            mature=random.random() < 0.3,
            status=random.choice(Status.values, p=[0.1, 0.7, 0.1, 0.1]),
            kind=random.choice([Kind.TEXT, Kind.PICTURE]),
            media_file=random.choice(["", "a.webp", "b.webp"]),
        )
        for number in range(60)
    ]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_one_item_the_queryset_and_the_arrays_agree(items, data):
    def some(values):
        return data.draw(st.lists(values, max_size=3).map(tuple))

    preferences = Preferences(
        show_mature=data.draw(st.booleans()),
        muted_words=some(st.lists(st.sampled_from(WORDS), max_size=2).map(" ".join)),
        hidden_subjects=some(st.sampled_from([item.subject_id for item in items[:3]])),
        content_languages=some(st.sampled_from(["en", "el"])),
    )
    expected = {item.pk for item in items if is_visible(item, preferences)}
    assert set(visible_items(preferences).values_list("pk", flat=True)) == expected

    rows = Item.objects.published().values_list("pk", "subject", "mature")
    ids, subject_ids, mature = np.array(rows).T
    assert set(ids[visible_mask(ItemArrays(ids, subject_ids, mature > 0), preferences)]) == expected
    index = live_index.get().index
    assert set(index.corpus.ids[visible_rows(index, preferences)]) == expected


def test_the_property_test_has_items_under_every_veil(items):
    preferences = Preferences(muted_words=("witch",), content_languages=("en",))
    assert {veil_of(item, preferences) for item in items} == {*VEILS, None}


@pytest.mark.parametrize("field", ["title", "body", "description", "picture_text", "source"])
@pytest.mark.parametrize(
    ("muted", "written"),
    [
        ("witch", "Two witches"),
        ("lawyers", "A lawyer's joke"),
        ("wife", "Their wives"),
        ("TV", "Old TVs"),
        ("ξανθιά", "Δύο ΞΑΝΘΙΕΣ"),
        ("δικηγόρων", "Ο δικηγόρος"),
        ("θεό", "Ο Θεός"),
        ("black cats", "The cat is black"),
    ],
)
def test_a_muted_word_hides_its_other_forms_wherever_they_stand(jokes, field, muted, written):
    saved, changed = make_item(jokes, **{field: written}), make_item(jokes)
    Item.objects.filter(pk=changed.pk).change(**{field: written})
    other = make_item(jokes, body="A black switch, a law and a γάτα")
    preferences = Preferences(muted_words=(muted,))
    assert not is_visible(saved, preferences)
    assert list(visible_items(preferences)) == [other]


def test_a_title_that_the_site_chose_is_not_muted(jokes):
    item = make_item(jokes, "", "", kind=Kind.PICTURE, media_file="a.webp")
    assert (item.title, is_visible(item, Preferences(muted_words=("picture",)))) == (
        "Picture",
        True,
    )


def test_naming_a_subject_shows_it_and_no_other(items):
    first, second, greek = (item.subject_id for item in items[:3])
    preferences = Preferences(hidden_subjects=(first, second), content_languages=("en",))
    for named in (first, greek):
        shown = visible_items(with_subject_shown(preferences, named))
        assert set(shown.values_list("subject", flat=True)) == {named}


@pytest.mark.parametrize(
    "url",
    [
        "/search/?q=walrus&subject=jokes",
        "/s/jokes/best/",
        "/api/search?q=walrus&subject=jokes",
        "/api/items?subject=jokes",
        "/api/next?subject=jokes",
        "/api/recommendations?subject=jokes",
    ],
)
def test_a_hidden_subjects_own_lists_show_its_items(client, jokes, url):
    vote(make_item(jokes, "Tusks", "A walrus"), 9)
    change_preferences(visitor_behind(client), hidden_subjects=[jokes.pk])
    assert "Tusks" in client.get(url).text
