import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from content.models import Status
from members.visitors import change_preferences
from participation.posting.contributors import top_contributors
from runtime import local_caches
from tests.cast import make_item, make_member, visitor_behind, vote


def test_the_personal_page_shows_kind_count_average_and_histogram(everything, author, member):
    vote(make_item(everything, "Snails", uploader=member), 9, 9, 4)
    make_item(everything, "Not yet", uploader=member, status=Status.WAITING)
    make_item(everything, "Somebody else's")
    page = author.get("/me/").text
    for expected in ("Snails", ">text<", "7.3", "3 votes", "<svg", "waiting for approval"):
        assert expected in page[page.index("<h1") :]
    assert "Somebody else" not in page


def test_a_profile_shows_only_what_the_visitor_may_see(everything):
    george = make_member("Γιώργος")
    make_item(everything, "For all", uploader=george)
    make_item(everything, "Secret 1", uploader=george, status=Status.WAITING)
    make_item(everything, "Secret 2", uploader=george, status=Status.REMOVED)
    make_item(everything, "Secret 3", uploader=george, mature=True)
    response = Client().get("/u/Γιώργος/?page=nonsense")
    assert "For all" in response.text
    assert "Secret" not in response.text
    assert george.email not in response.text
    assert response.context["page"].paginator.count == 1


def test_a_banned_member_s_item_leads_to_a_closed_profile(client, everything):
    item = make_item(everything, "Spared", uploader=make_member("gone", is_active=False))
    assert 'href="/u/gone/"' in client.get(item.get_absolute_url()).text
    profile = client.get("/u/gone/")
    assert profile.status_code == 200
    assert "This profile is closed" in profile.text
    assert "Spared" not in profile.text
    assert client.get("/u/nobody/").status_code == 404


@pytest.mark.parametrize("address", ["/me/", "/u/member/"])
def test_more_items_cost_no_more_queries(everything, author, member, address):
    counts = []
    for more in (1, 30):
        for _ in range(more):
            make_item(everything, uploader=member)
        author.get(address)
        with local_caches.as_when_serving(), CaptureQueriesContext(connection) as queries:
            author.get(address)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_top_contributors_by_count_and_by_average(everything, jokes, django_assert_num_queries):
    keen, witty, lucky = (make_member(name) for name in ("keen", "witty", "lucky"))
    for _ in range(3):
        vote(make_item(everything, uploader=keen), 5, 6)
    vote(make_item(everything, uploader=witty), 9, 9, 9, 9, 8)
    vote(make_item(everything, uploader=lucky), 10)
    make_item(everything, uploader=witty, status=Status.REMOVED)
    make_item(everything, uploader=make_member("banned", is_active=False))
    make_item(jokes, uploader=witty)

    top = top_contributors(everything.pk)
    assert [one[:2] for one in top.by_count] == [("keen", 3), ("lucky", 1), ("witty", 1)]
    assert [(one.name, one.average) for one in top.by_average] == [("witty", 8.8), ("keen", 5.5)]
    with local_caches.as_when_serving(), django_assert_num_queries(0):
        assert top_contributors(everything.pk) == top


def test_the_vote_page_lists_the_top_contributors(everything, member):
    make_item(everything, uploader=member)
    page = Client().get(make_item(everything).get_absolute_url()).text
    assert '<a href="/u/member/">member</a>' in page
    assert "/add/?subject=everything" in page


def test_a_profile_leaves_out_the_subjects_that_the_visitor_hid(client, everything, jokes, member):
    make_item(everything, "Wanted", uploader=member)
    make_item(jokes, "Unwanted", uploader=member)
    change_preferences(visitor_behind(client), hidden_subjects=[jokes.pk])
    assert [item.title for item in client.get("/u/MEMBER/").context["items"]] == ["Wanted"]


@pytest.mark.parametrize("address", ["/me/", "/u/member/"])
def test_the_totals_cover_their_items_in_every_subject(everything, jokes, author, member, address):
    vote(make_item(everything, uploader=member), 9, 9, 4)
    vote(make_item(jokes, uploader=member), 2)
    vote(make_item(jokes), 10)
    context = author.get(address).context
    assert (context["page"].paginator.count, context["votes"], context["average"]) == (2, 4, 6)
