import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from content.models import Item, Status
from directory.filing import file_items
from directory.listing import NewLink, add_links, finish_adding
from directory.models import Link
from directory.topics import topic_at
from members.visitors import change_preferences
from runtime import local_caches
from tests.cast import make_item, visitor_behind, vote


def add_many_links(topic, count, start=0):
    numbers = range(start, start + count)
    add_links([NewLink(f"https://site{number}.test/", topic_id=topic.pk) for number in numbers])
    finish_adding()


def counts(page):
    return {each.name: (each.item_count, each.link_count) for each in page.context["branches"]}


def test_counts_fold_in_sub_topics_and_leave_out_what_is_hidden(client, topics, jokes):
    add_many_links(topics.cats, 3)
    hidden = [make_item(jokes, mature=True), make_item(jokes, status=Status.REMOVED)]
    file_items({item.pk: topics.cats.pk for item in hidden})
    assert counts(client.get("/topics/")) == {"Animals": (8, 3), "Space": (4, 0)}


def test_a_second_topic_lists_a_link_in_both_and_counts_it_once_above(client, topics):
    add_many_links(topics.cats, 1)
    Link.objects.update(second_topic=topics.dogs)
    finish_adding()
    assert counts(client.get("/topics/"))["Animals"] == (8, 1)
    assert counts(client.get(topics.animals.get_absolute_url()))["Dogs"] == (4, 1)
    assert "site0.test" in client.get(topics.dogs.get_absolute_url()).text


def test_links_with_a_muted_word_are_not_listed(client, topics):
    titles = {"https://one.test/": "Cats and Spiders", "https://two.test/": "Cats alone"}
    add_links([NewLink(*pair, topic_id=topics.cats.pk) for pair in titles.items()])
    finish_adding()
    client.post(f"/i/{Item.objects.first().pk}/vote/", {"value": 5})
    change_preferences(visitor_behind(client), muted_words=["spider"])
    page = topics.cats.get_absolute_url()
    for address in (page, f"{page}links/", f"/api{page}links"):
        text = client.get(address).text
        assert ("two.test" in text, "one.test" in text) == (True, False)


def test_a_topic_shows_its_best_items_first_under_breadcrumbs_in_greek_too(client, topics):
    best = Item.objects.filter(filing__topic=topics.cats).earliest("pk")
    vote(best, 10, 10, 10)
    page = client.get(topics.cats.get_absolute_url(), headers={"Accept-Language": "el"})
    assert page.context["items"][0] == best
    assert f'<a href="/topics/{topics.animals.pk}/">Ζώα</a>' in page.text


def test_voting_through_a_topic_offers_its_items(client, topics):
    page = client.get(f"/t/{topics.space.pk}/", follow=True)
    assert page.context["item"].filing.topic == topics.space


def test_paging_through_links_misses_and_repeats_none(client, topics):
    add_many_links(topics.space, 65)
    pages = [client.get(f"/topics/{topics.space.pk}/links/?page={number}") for number in (1, 2, 3)]
    shown = [link.url for page in pages for link in page.context["links"]]
    assert shown == [f"https://site{number}.test/" for number in range(65)]


def test_an_items_page_can_name_its_topic(client, topics):
    item = Item.objects.filter(filing__topic=topics.cats).first()
    shown = client.get(item.get_absolute_url()).text
    assert ">Cats</a>" in shown
    assert f"/topics/item/{item.pk}/dispute/" in shown


def test_an_empty_directory_and_an_empty_topic_say_so(client, db):
    assert "no topics yet" in client.get("/topics/").text
    assert "Nothing is filed" in client.get(topic_at("Ανέκδοτα").get_absolute_url()).text


@pytest.mark.parametrize("query", ["page=0", "page=x", f"page={10**30}", "topics=-1"])
def test_odd_page_numbers_still_give_a_page(client, topics, query):
    for suffix in ("", "links/"):
        assert client.get(f"/topics/{topics.animals.pk}/{suffix}?{query}").status_code == 200


def test_a_topics_queries_do_not_grow_with_it(client, topics, jokes):
    def queries():
        client.get(topics.animals.get_absolute_url())
        with local_caches.as_when_serving(), CaptureQueriesContext(connection) as made:
            client.get(topics.animals.get_absolute_url())
        return len(made)

    add_many_links(topics.animals, 1)
    few = queries()
    add_many_links(topics.animals, 40, start=1)
    file_items({make_item(jokes).pk: topic_at(f"Animals/{number}").pk for number in range(20)})
    assert queries() == few


def test_the_api_pages_through_topics_items_and_links(client, topics):
    add_many_links(topics.cats, 3)
    first = client.get("/api/topics?size=2").json()
    assert (first["count"], first["next_page"]) == (4, 2)
    assert first["results"][1] == client.get(f"/api/topics/{topics.cats.pk}").json()
    assert first["results"][1] == {
        "id": topics.cats.pk, "parent": topics.animals.pk, "name": "Cats", "greek_name": "",
        "path": "Animals/Cats", "items": 4, "links": 3,
    }  # fmt: skip
    items = client.get(f"/api/topics/{topics.animals.pk}/items?size=5&page=2").json()
    assert (items["count"], len(items["results"])) == (8, 3)
    links = client.get(f"/api/topics/{topics.cats.pk}/links?size=2&page=2").json()
    assert [link["address"] for link in links["results"]] == ["https://site2.test/"]
    assert client.get("/api/topics/999999").status_code == 404
