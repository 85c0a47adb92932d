import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from content.models import Item, Kind, Status
from directory.filing import file_items
from directory.topics import topic_at
from members.models import Visitor
from tests.cast import make_item, make_subject, visitor_behind
from voting.experiments.models import Arm, Experiment
from voting.experiments.running import start
from voting.history import history_of
from voting.models import Vote
from voting.taste.models import TasteSettings
from voting.taste.training import retrain

HTMX = {"HX-Request": "true"}


@pytest.fixture
def memes(db):
    return make_subject("Memes", kinds=[Kind.PICTURE])


@pytest.fixture
def pictures(memes):
    return [
        make_item(memes, body="", kind=Kind.PICTURE, media_file=f"{n}.jpg", width=9, height=9)
        for n in range(12)
    ]


def plan(client, item, query=""):
    planned = client.get(f"/i/{item.pk}/ahead/{query}").context["planned"]
    return {field: item.pk for field, item in planned.items()}


def next_after(client, item, value, fields, query=""):
    reply = client.post(f"/i/{item.pk}/vote/{query}", {"value": value} | fields, headers=HTMX)
    return reply.context["item"].pk


@pytest.mark.parametrize("query", ["", "?from=all"])
@pytest.mark.parametrize(("value", "field"), [(5, "after_low"), (6, "after_high")])
def test_the_picture_that_was_fetched_comes_next_and_the_real_vote_is_learned(
    client, pictures, query, value, field
):
    item, seen = pictures[0], []
    for _ in range(len(pictures) - 1):
        planned = plan(client, item, query)
        seen.append(item.pk)
        assert not {*planned.values()} & {*seen}
        assert next_after(client, item, value, planned, query) == planned[field]
        item = Item.objects.get(pk=planned[field])
    history = history_of(Visitor.objects.get())
    assert (history.item_ids.tolist(), {*history.values.tolist()}) == (seen, {value})
    assert plan(client, item, query) == {}


def test_the_vote_on_this_picture_already_decides_the_next(client, pictures):
    cats, cars = topic_at("Cats"), topic_at("Cars")
    topics = {item.pk: (cats, cars)[n % 2].pk for n, item in enumerate(pictures)}
    file_items(topics, by_editor=True)
    retrain()
    next_after(client, pictures[1], 6, {})
    plans = [plan(client, pictures[0]) for _ in range(10)]
    assert {topics[planned["after_high"]] for planned in plans} == {cats.pk}
    assert {topics[planned["after_low"]] for planned in plans} == {cars.pk}


def test_looking_ahead_leaves_no_trace(client, pictures):
    next_after(client, pictures[0], 9, {})
    plan(client, pictures[1])
    assert len(history_of(visitor_behind(client))) == Vote.objects.count() == 1


@pytest.mark.parametrize("change", [{"status": Status.REMOVED}, {"mature": True}, "voted"])
def test_a_plan_that_has_gone_stale_is_dropped(client, pictures, change):
    planned = plan(client, pictures[0])
    stale = Item.objects.filter(pk=planned["after_high"])
    if change == "voted":
        next_after(client, stale.get(), 2, {})
    else:
        stale.change(**change)
    assert next_after(client, pictures[0], 9, planned) != planned["after_high"]


@pytest.mark.parametrize("sent", ["x", "-1", "9" * 40, "²", "999999"])
def test_a_garbled_plan_costs_no_vote(client, pictures, sent):
    assert next_after(client, pictures[0], 9, {"after_high": sent}) != pictures[0].pk
    assert Vote.objects.get().value == 9


def test_a_planned_vote_makes_no_more_queries(client, pictures):
    next_after(client, pictures[0], 5, {})
    next_after(client, pictures[1], 5, {})
    with CaptureQueriesContext(connection) as plain:
        next_after(client, pictures[2], 5, {})
    plain_count, fields = len(plain), plan(client, pictures[3])
    with CaptureQueriesContext(connection) as planned:
        next_after(client, pictures[3], 5, fields)
    assert len(planned) <= plain_count


def test_only_rounds_that_can_have_pictures_look_ahead(client, jokes, pictures):
    joke = make_item(jokes)
    assert "data-ahead" not in client.get(f"/i/{joke.pk}/").text
    assert "data-ahead" in client.get(f"/i/{joke.pk}/?from=all").text
    assert "data-ahead" in client.get(f"/i/{pictures[0].pk}/").text


def test_a_strategy_that_reads_stored_votes_chooses_after_the_vote(client, pictures):
    settings = TasteSettings.current()
    settings.strategy = "probably-liked"
    settings.save()
    assert plan(client, pictures[0]) == {}


def test_nobody_in_an_experiment_looks_ahead(client, pictures):
    next_after(client, pictures[0], 5, {})
    experiment = Experiment.objects.create(name="Luck")
    for strategy in ("random", "curious"):
        Arm.objects.create(experiment=experiment, strategy=strategy)
    start(experiment)
    assert plan(client, pictures[1]) == {}
