import pytest

from directory.filing import file_items
from directory.jobs import index_links
from directory.listing import NewLink, add_links
from directory.models import Link, LinkStatus, LinkStem
from directory.search import topics as topic_search
from directory.topics import rename_topic, set_keywords, topic_at
from members.visitors import change_preferences
from tests.cast import make_item, visitor_behind
from tests.directory.conftest import TEXTS


def found(client, query, what, **more):
    return [each["id"] for each in client.get("/api/search", {"q": query, **more}).json()[what]]


@pytest.fixture
def link(db):
    new = NewLink("https://beacons.example/", "Lighthouses of the Aegean", "Οι φάροι του Αιγαίου")
    add_links([new, NewLink("https://other.example/", "Aegean recipes")])
    index_links()
    return Link.objects.get(url=new.url)


@pytest.mark.parametrize("query", ["pet", "ΚΑΤΟΙΚΙΔΙΑ", "katoikidia", "hamsters", "hamstre"])
def test_a_topic_is_found_by_either_name_or_a_keyword(client, db, query):
    pets = topic_at("Animals/Pets", {"el": "Ζώα/Κατοικίδια"})
    set_keywords(pets, "hamster")
    assert found(client, query, "topics") == [pets.pk]
    page = client.get("/search/", {"q": query}).text
    assert f'href="{pets.get_absolute_url()}">Animals/Pets<' in page
    assert "Nothing like that" not in page


def test_a_topic_needs_every_word_and_follows_a_new_name(client, topics):
    assert found(client, "space cats", "topics") == []
    rename_topic(topics.space, "Space cats", {})
    assert found(client, "space cats", "topics") == [topics.space.pk]


def test_a_topic_deep_in_a_large_tree_is_found_by_its_name(client, topics, monkeypatch):
    monkeypatch.setattr(topic_search, "MOST_INDEXED", 2)
    assert found(client, "DOGS", "topics") == [topics.dogs.pk]


@pytest.mark.parametrize("query", ["lighthouse", "light house aegean", "φάρος", "faroi", "beacons"])
def test_a_link_is_found_by_its_title_description_or_url(client, link, query):
    assert found(client, query, "links") == [link.pk]
    assert link.url in client.get("/search/", {"q": query}).text


def test_a_reworded_link_is_found_by_its_new_words(client, link):
    link.title = "Windmills"
    link.save()
    assert (found(client, "windmill", "links"), found(client, "lighthouse", "links")) == (
        [link.pk],
        [],
    )


def test_a_link_is_found_by_a_very_long_word(client, link):
    link.title = word = "pneumonoultramicroscopicsilicovolcanoconiosis"
    link.save()
    assert found(client, word, "links") == [link.pk]


def test_a_deleted_link_leaves_no_words_behind(link):
    Link.objects.all().delete()
    assert not LinkStem.objects.exists()


@pytest.mark.parametrize("status", [LinkStatus.WAITING, LinkStatus.HIDDEN])
def test_only_listed_links_are_found(client, link, status):
    Link.objects.update(status=status)
    assert found(client, "lighthouse", "links") == []


def test_muted_words_and_a_chosen_subject_leave_links_out(client, link, jokes):
    assert found(client, "lighthouse", "links", subject=jokes.slug) == []
    change_preferences(visitor_behind(client), muted_words=["aegean"])
    assert found(client, "lighthouse", "links") == []


def test_related_items_follow_the_topic_without_a_word_in_common(client, topics, jokes):
    item = make_item(jokes, "Tabby", "It sat on my laptop.")
    assert client.get(f"/api/items/{item.pk}/related").json()["results"] == []
    file_items({item.pk: topics.cats.pk})
    results = client.get(f"/api/items/{item.pk}/related").json()["results"]
    assert sorted(other["body"] for other in results) == sorted(TEXTS["Animals/Cats"])
    assert topics.cats.get_absolute_url() in client.get(f"/i/{item.pk}/related/").text
