import unicodedata

import pytest
from django.urls import reverse

from content.models import Status
from members.visitors import change_preferences
from runtime import local_caches
from tests.cast import client_of, make_item, make_member, make_subject, visitor_behind


def found(client, query, **more):
    reply = client.get("/api/search", {"q": query, **more})
    return [item["id"] for item in reply.json()["results"]]


@pytest.mark.parametrize(
    "query", ["τοτος", "ΤΟΤΟΣ", "τοτοσ", "totos", unicodedata.normalize("NFD", "Τοτός")]
)
def test_totos_is_found_and_highlighted_however_he_is_typed(client, jokes, query):
    totos = make_item(jokes, "Ο Τοτός")
    make_item(jokes)
    assert found(client, query) == [totos.pk]
    assert "Ο <mark>Τοτός</mark>" in client.get("/search/", {"q": query}).text


def test_an_emoji_finds_only_the_items_that_hold_it(client, jokes):
    frog = make_item(jokes, body="Morning 🐸")
    make_item(jokes, body="Morning 🐔")
    assert found(client, "🐸") == [frog.pk]


def test_a_picture_is_found_by_its_description_and_a_quotation_by_its_source(client, jokes):
    picture = make_item(jokes, kind="picture", media_file="a.png", description="A smug walrus")
    quotation = make_item(jokes, source="Freddy")
    assert (found(client, "walrus"), found(client, "freddy")) == ([picture.pk], [quotation.pk])


@pytest.mark.parametrize("query", [":)", "don't", '"', "\0", "%", "a" * 300, "hxhxhxhxhx " * 27])
@pytest.mark.parametrize("address", ["/search/", "/api/search"])
def test_odd_queries_get_an_answer(client, jokes, address, query):
    make_item(jokes, "Don't")
    assert client.get(address, {"q": query}).status_code == (400 if query == "\0" else 200)


@pytest.mark.parametrize(
    ("query", "advice"),
    [("", "Type a word"), ("of the", "less common"), ("frog " * 2000, "too long")],
    ids=["empty", "common", "huge"],
)
def test_a_hopeless_query_gets_advice(client, jokes, query, advice):
    assert advice in client.get("/search/", {"q": query}).text
    assert advice in client.get("/api/search", {"q": query}).text


def test_items_and_queries_stay_text(client, jokes):
    make_item(jokes, "<b>frog</b>", "<script>frog()</script>", source="<i>frog")
    page = client.get("/search/", {"q": '"><u>frog'}).text
    assert "&lt;b&gt;<mark>frog</mark>" in page
    assert not any(tag in page for tag in ["<script>frog", "<b><mark>", "<i><mark>", "<u>"])


def test_a_search_can_keep_to_one_subject(client, jokes):
    make_item(jokes, "Frog")
    comic = make_item(make_subject("Comics"), "Frog")
    assert found(client, "frog", subject="comics") == [comic.pk]
    assert client.get("/search/", {"q": "frog", "subject": "none"}).status_code == 404


def test_what_is_not_public_is_neither_shown_nor_counted(client, jokes):
    for status in [Status.WAITING, Status.REMOVED, Status.MERGED]:
        make_item(jokes, "Frog", status=status)
    make_item(jokes, "Frog", kind="video")
    make_item(jokes, "Frog", mature=True)
    assert client.get("/api/search", {"q": "frog"}).json()["count"] == 0


def test_preferences_are_obeyed_but_a_named_subject_overrides_them(client, jokes):
    mature = make_item(jokes, "Frog", mature=True)
    make_item(jokes, "Frog", "and lawyers")
    greek = make_item(make_subject("Greek", language="el"), "Frog")
    choices = {"show_mature": True, "muted_words": ["lawyer"], "content_languages": ["en"]}
    change_preferences(visitor_behind(client), **choices)
    assert found(client, "frog") == [mature.pk]
    assert found(client, "frog", subject="greek") == [greek.pk]


def test_pages_have_no_gaps_or_repeats_and_cost_the_same_few_queries(
    client, jokes, django_assert_max_num_queries
):
    ids = [make_item(jokes, "Frog", "Ribbit").pk for _ in range(25)]
    assert found(client, "frog") + found(client, "frog", page=2) == ids
    assert client.get("/search/?q=frog&page=3").text.count("<mark>") == 1
    with local_caches.as_when_serving(), django_assert_max_num_queries(3):
        client.get("/search/?q=frog")


def test_the_admin_s_stop_dictionary_applies_at_once(client, jokes):
    item = make_item(jokes, "The Τοτός")
    assert (found(client, "τοτος"), found(client, "the")) == ([item.pk], [])
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    admin.post(reverse("admin:search_stopdictionary_change", args=[1]), {"text": "ΤΟΤΌΣ, frog"})
    assert (found(client, "τοτος"), found(client, "the")) == ([], [item.pk])
