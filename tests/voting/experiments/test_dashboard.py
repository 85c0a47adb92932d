import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.cast import client_of, make_item, make_member, make_visitor
from voting import ballot
from voting.experiments.assignment import arm_of
from voting.experiments.models import Arm, Experiment, Observation
from voting.experiments.observing import observe

ADMIN = "/admin/experiments/experiment/"


def form(*strategies):
    arms = {}
    for number, strategy in enumerate(strategies):
        arms |= {f"arms-{number}-strategy": strategy, f"arms-{number}-share": 1}
    return {"name": "Trial", "arms-TOTAL_FORMS": len(strategies), "arms-INITIAL_FORMS": 0} | arms


def take_part(item, visitors):
    """Those who get random items vote three points lower."""
    for number in range(visitors):
        visitor = make_visitor()
        value = 4 + number % 3 + 3 * (arm_of(visitor).strategy == "curious")
        observe(visitor, item, value)
        ballot.cast(visitor, item, value)


def test_the_admin_drafts_starts_and_stops_an_experiment(admin):
    address = admin.post(f"{ADMIN}add/", form("curious", "random")).url
    visitor = make_visitor()
    assert "Not started" in admin.get(address).text
    assert arm_of(visitor) is None
    assert "Running" in admin.post(f"{address}start/", follow=True).text
    assert arm_of(visitor)
    assert "Stopped" in admin.post(f"{address}stop/", follow=True).text
    admin.post(f"{address}start/")
    assert arm_of(visitor) is None
    assert address in admin.get("/experiments/").text
    assert address in admin.get(ADMIN).text


@pytest.mark.parametrize("strategies", [["curious"], ["curious", "unknown"], ["random"] * 9])
def test_an_experiment_needs_two_to_eight_known_strategies(admin, strategies):
    assert "errornote" in admin.post(f"{ADMIN}add/", form(*strategies)).text
    assert not Experiment.objects.exists()


def test_only_one_runs_at_a_time(admin, start):
    start("curious", "random")
    address = admin.post(f"{ADMIN}add/", form("curious", "random")).url
    assert "Stop “Trial” first" in admin.post(f"{address}start/").text


def test_a_started_experiment_can_be_renamed_but_keeps_its_arms(admin, start):
    experiment = start("curious", "curious")
    ids = {f"arms-{number}-id": arm.pk for number, arm in enumerate(experiment.arms.all())}
    changes = form("random", "random") | ids | {"arms-INITIAL_FORMS": 2, "name": "Renamed"}
    admin.post(f"{ADMIN}{experiment.pk}/change/", changes)
    assert Experiment.objects.get(running=True).name == "Renamed"
    assert [arm.strategy for arm in Arm.objects.all()] == ["curious", "curious"]


def test_the_dashboard_finds_the_better_arm_without_reading_a_vote(
    admin, start, jokes, run_jobs, django_assert_max_num_queries
):
    address = start("random", "curious").get_absolute_url()
    take_part(make_item(jokes), 120)
    assert "on its way" in admin.get(address).text
    run_jobs()
    with django_assert_max_num_queries(20) as queries:
        page = LexborHTMLParser(admin.get(address).text)
    assert not [query for query in queries if "experiments_observation" in query["sql"]]
    labels = [chart.attrs["aria-label"] for chart in page.css("svg.chart[role=img]")]
    assert [label.split(".")[0] for label in labels] == [
        "Mean vote", "Votes per visit", "Prediction error",
    ]  # fmt: skip
    assert [tag.text() for tag in page.css("section .tag")][:2] == ["Better", "No clear difference"]


@pytest.mark.parametrize("visitors", [0, 1, 4])
def test_the_dashboard_claims_nothing_early_on(admin, start, jokes, run_jobs, visitors):
    address = start("random", "curious").get_absolute_url()
    take_part(make_item(jokes), visitors)
    admin.get(address)
    run_jobs()
    page = LexborHTMLParser(admin.get(address).text)
    assert "Counted on" in page.text()
    assert {tag.text() for tag in page.css("section .tag")} <= {"Too few visitors"}


def test_a_plug_in_that_is_gone_is_pointed_out_and_voting_goes_on(admin, start, jokes, client):
    experiment = start("gone", "gone")
    make_item(jokes)
    assert client.post(f"/i/{make_item(jokes).pk}/vote/", {"value": 5}).status_code == 303
    assert "Not installed" in admin.get(experiment.get_absolute_url()).text


def test_a_stopped_experiment_is_deleted_with_its_observations(admin, start, jokes, run_jobs):
    experiment = start("random", "curious")
    take_part(make_item(jokes), 5)
    deleting = f"{ADMIN}{experiment.pk}/delete/"
    assert admin.post(deleting, {"post": "yes"}).status_code == 403
    admin.post(f"{experiment.get_absolute_url()}stop/")
    admin.post(deleting, {"post": "yes"})
    run_jobs()
    assert not Experiment.objects.exists()
    assert not Observation.objects.exists()


def test_only_staff_look_and_only_those_permitted_steer(start, moderator):
    address = start("random", "curious").get_absolute_url()
    staff = client_of(make_member("staff", is_staff=True))
    assert staff.get(address).status_code == 200
    assert staff.post(f"{address}stop/").status_code == 403
    for outsider in (client_of(), client_of(moderator)):
        assert outsider.get("/experiments/").status_code == outsider.get(address).status_code == 302
        assert outsider.post(f"{address}stop/").status_code == 403


def test_figures_from_before_the_stop_are_not_shown_as_final(admin, start, jokes, run_jobs):
    url = start("curious", "random").get_absolute_url()
    admin.get(url)
    run_jobs()
    take_part(make_item(jokes), 6)
    page = admin.post(f"{url}stop/", follow=True)
    assert "A new count is on its way" in page.text
    assert not any("votes" in arm for arm in page.context["arms"])
    run_jobs()
    assert sum(arm["votes"] for arm in admin.get(url).context["arms"]) == 6
