import pytest

from content.models import Item, Status
from runtime.local_caches import as_when_serving
from tests.cast import make_item, make_subject, make_visitor, vote
from voting import ballot


def listed(client, address):
    return [item for item, _ in client.get(address).context["entries"]]


def test_a_lone_ten_cannot_top_the_best_list(client, jokes):
    lone, liked, poor, _unvoted = [make_item(jokes) for _ in range(4)]
    vote(lone, 10)
    vote(liked, 7, 6, 7)
    vote(poor, 2, 3, 1)
    assert listed(client, "/s/jokes/best/")[0] == liked
    assert listed(client, "/s/jokes/worst/") == [poor, liked, lone]


@pytest.mark.parametrize(
    ("higher", "lower"),
    [((10, 10), (1, 1, 1)), ((10,), (1, 1, 1)), ((10, 10), (6, 6, 6))],
)
def test_no_list_looks_wrong_beside_its_own_figures(client, jokes, higher, lower):
    items = [make_item(jokes), make_item(jokes)]
    vote(items[0], *lower)
    vote(items[1], *higher)
    assert listed(client, "/s/jokes/best/") == items[::-1]
    assert listed(client, "/s/jokes/worst/") == items


def test_a_single_one_is_not_better_than_many_fours(client, jokes):
    awful, poor = make_item(jokes), make_item(jokes)
    vote(awful, 1)
    vote(poor, *[4] * 10)
    assert listed(client, "/s/jokes/best/") == [poor, awful]


def test_the_best_list_follows_a_changed_or_withdrawn_vote_at_once(client, jokes):
    changed, steady = make_item(jokes), make_item(jokes)
    vote(steady, 7)
    with as_when_serving():
        client.post(f"/i/{changed.pk}/vote/", {"value": 10})
        assert listed(client, "/s/jokes/best/") == [changed, steady]
        client.post(f"/i/{changed.pk}/vote/", {"value": 2})
        assert listed(client, "/s/jokes/best/") == [steady, changed]
        client.post(f"/i/{changed.pk}/withdraw/")
        assert listed(client, "/s/jokes/best/") == [steady]


def test_the_lists_never_show_what_is_hidden(client, jokes):
    shown, removed, mature = make_item(jokes), make_item(jokes), make_item(jokes, mature=True)
    for item in (shown, removed, mature):
        vote(item, 8)
    assert set(listed(client, "/s/jokes/best/")) == {shown, removed}
    Item.objects.filter(pk=removed.pk).update(status=Status.REMOVED)
    assert listed(client, "/s/jokes/best/") == [shown]


def test_votes_that_count_for_less_are_explained(client, item):
    vote(item, 9, 9)
    assert "share their weight" not in client.get("/s/jokes/best/").text
    for _ in range(4):
        ballot.cast(make_visitor(), item, 3, network=1)
    assert "count as 3.4 votes with an average of 6.5" in client.get("/s/jokes/best/").text


@pytest.mark.parametrize("page", ["0", "-1", "x", "9" * 5000])
def test_any_page_number_gives_a_page(client, item, page):
    assert client.get("/s/jokes/best/", {"page": page}).status_code == 200
    assert client.get("/history/", {"page": page}).status_code == 200


def test_home_leads_with_the_subjects_in_your_language(client, jokes):
    greek = make_subject("Ανέκδοτα", language="el")
    for language, subjects in (("en", [jokes, greek]), ("el", [greek, jokes])):
        page = client.get("/", headers={"Accept-Language": language})
        assert [door.subject for door in page.context["doors"]] == subjects


def test_greek_and_symbolic_names_get_unique_addresses_that_work(client, db):
    subjects = [make_subject(name) for name in ("Ανέκδοτα", "ανέκδοτα!", "Γρίφοι 2", "???", "!!!")]
    assert len({subject.slug for subject in subjects}) == len(subjects)
    for subject in subjects:
        item = make_item(subject)
        assert client.get(subject.get_absolute_url()).url == item.get_absolute_url()


def test_the_api_veils_a_mature_item(client, jokes):
    reply = client.get(f"/api/items/{make_item(jokes, mature=True).pk}").json()
    assert (reply["veiled"], reply["title"], reply["body"]) == (True, "", "")
