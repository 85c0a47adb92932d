import pytest

from content.comments.models import Comment
from content.models import Kind, Status
from directory.filing import file_items
from directory.topics import topic_at
from participation.moderation.models import Report
from runtime.limits import DAY, RateLimit
from tests.cast import client_of, downloaded, make_item
from tests.participation.moderation.desk import fresh
from voting.models import Vote


def report(address, client=None, **fields):
    return (client or client_of()).post(
        f"{address}report/", {"reason": "spam"} | fields, follow=True
    )


@pytest.fixture
def item(jokes, member):
    return make_item(jokes, uploader=member)


@pytest.mark.parametrize(("way", "reports"), [("report", 1), ("skip", 0)])
def test_a_visitor_moves_on_without_a_vote_and_never_meets_it_again(jokes, client, way, reports):
    addresses = {make_item(jokes).get_absolute_url() for _ in range(2)}
    first = client.get("/s/jokes/")["Location"]
    [second] = addresses - {first}
    assert (
        client.post(f"{first}{way}/", {"reason": "spam"}, follow=True).wsgi_request.path == second
    )
    assert (Vote.objects.count(), Report.objects.count()) == (0, reports)
    assert client.post(f"{second}vote/", {"value": 5})["Location"] == second


def test_moving_on_stays_in_the_topic(jokes, item, client):
    topic, other = topic_at("Cats"), make_item(jokes)
    file_items({item.pk: topic.pk, other.pk: topic.pk})
    reply = client.post(f"/i/{item.pk}/skip/?topic={topic.pk}", follow=True)
    assert reply.redirect_chain[-1][0] == f"/i/{other.pk}/?topic={topic.pk}"


def test_the_most_reported_comes_first_with_its_notes_as_text(desk, item, jokes, member):
    waiting = make_item(jokes, status=Status.WAITING)
    comment = Comment.objects.create(item=item, author=member, text="Rude")
    persistent = client_of()
    for _ in range(3):
        report(item.get_absolute_url(), persistent)
    report(comment.get_absolute_url(), note="<b>See</b>")
    report(comment.get_absolute_url())
    assert desk.queue() == [comment, item, waiting]
    page = desk.client.get("/moderation/").text
    assert "Spam or an advert × 2" in page
    assert "&lt;b&gt;See&lt;/b&gt;" in page
    assert fresh(item).is_published


@pytest.mark.parametrize("verb", ["dismiss", "mark_mature", "remove"])
def test_a_decision_settles_the_reports_and_its_undo_opens_them(desk, item, verb):
    report(item.get_absolute_url(), reason="mature")
    desk.decide(item, verb, "spam")
    assert desk.queue() == []
    assert "already" in desk.decide(item, verb, "spam")
    desk.undo(verb)
    assert desk.queue() == [item]


def test_marking_as_mature_leaves_other_reports_open(desk, item):
    for reason in ("mature", "spam"):
        report(item.get_absolute_url(), reason=reason)
    desk.decide(item, "mark_mature")
    assert [report.reason for report in Report.objects.open()] == ["spam"]


def test_nobody_learns_who_reported(desk, item, member, newcomer):
    report(item.get_absolute_url(), client_of(newcomer), note="A witness writes")
    assert "newcomer" not in desk.client.get("/moderation/").text
    desk.decide(item, "dismiss")
    assert "dismiss" not in downloaded(client_of(member))
    assert "A witness writes" in downloaded(client_of(newcomer))


def test_a_visitors_reports_are_forgotten_with_them(item, client):
    report(item.get_absolute_url(), client)
    assert Report.objects.exists()
    client.post("/my-data/forget/")
    assert not Report.objects.exists()


@pytest.mark.parametrize("fields", [{"reason": "whim"}, {"note": "x" * 501}, {"note": "a\0"}])
def test_a_bad_report_is_refused(item, fields):
    assert report(item.get_absolute_url(), **fields).status_code == 400
    assert not Report.objects.exists()


def test_fresh_cookies_do_not_lift_the_limit(item, monkeypatch):
    limit = RateLimit("few", 2, 1000 * DAY)
    monkeypatch.setattr("participation.moderation.reporting.PER_IP", limit)
    assert [report(item.get_absolute_url()).status_code for _ in range(3)] == [200, 200, 429]
    assert Report.objects.count() == 2


def test_a_pictures_page_offers_to_move_on(jokes, client):
    picture = make_item(jokes, kind=Kind.PICTURE, media_file="a.png", width=9, height=9)
    page = client.get(picture.get_absolute_url()).text
    assert all(part in page for part in ('/skip/"', "I can’t view this", '/report/"'))
