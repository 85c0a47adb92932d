import json
import signal
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F

from runtime import local_caches
from runtime.worker import Worker
from tests.cast import make_item, vote
from voting.taste.methods import predictors, strategies
from voting.taste.models import ModelPart, TasteSettings, Training
from voting.taste.publishing import model_version, taste_model
from voting.taste.training import is_due, retrain

KILLED_BEFORE_THE_SWITCH = """
import os, signal
from django.db.models import QuerySet
from voting.taste import models, training
update = QuerySet.update
def update_or_die(rows, **values):
    if rows.model is models.Training:
        os.kill(os.getpid(), signal.SIGKILL)
    return update(rows, **values)
QuerySet.update = update_or_die
training.retrain()
"""
WHAT_IS_IN_SERVICE = """
from voting.taste import models, publishing
size = len(publishing.taste_model().appeal)
print([publishing.model_version(), size, models.Training.objects.count()])
"""
ADD_AN_ITEM = "from tests.cast import *; make_item(Subject.objects.get_or_create(name='Jokes')[0])"


def test_the_worker_trains_a_young_site_by_itself(jokes):
    assert not is_due()
    item = make_item(jokes)
    worker = Worker()
    worker.schedule_periodic_jobs()
    worker.run_one(["voting.taste.jobs.retrain_when_due"])
    assert model_version()
    assert not is_due()
    vote(item, 5, 6, 7, 8, 9)
    assert is_due()


def test_a_small_change_is_learned_after_a_rest(camps):
    Training.objects.update(started=F("started") - timedelta(hours=1))
    assert not is_due()
    retrain()
    vote(camps.cats[0], 5)
    assert not is_due()
    Training.objects.update(started=F("started") - timedelta(hours=1))
    assert is_due()


def test_changing_a_setting_that_training_uses_makes_it_due(camps):
    TasteSettings(visitors_compared=3).save()
    assert is_due()


def test_only_the_model_in_service_is_kept(camps, monkeypatch):
    monkeypatch.setattr("runtime.parts.PART_BYTES", 1000)
    before = taste_model()
    retrain()
    assert set(ModelPart.objects.values_list("training", flat=True)) == {model_version()}
    assert taste_model() is not before
    assert taste_model().appeal == pytest.approx(before.appeal)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: ModelPart.objects.update(data=b"PK\3\4 junk"),
        lambda: Training.objects.update(format=0),
    ],
    ids=["damaged", "outdated"],
)
def test_an_unusable_model_is_not_fatal_and_is_trained_again(client, camps, spoil):
    spoil()
    local_caches.forget_all()
    assert client.get(f"/api/predictions?item={camps.cats[0].pk}").status_code == 200
    assert is_due()


def test_a_killed_retrain_leaves_the_previous_model_in_service(site):
    def shell(code, **options):
        return site.run("shell", "--no-imports", "-c", code, **options)

    first = f"{ADD_AN_ITEM}\nfrom voting.taste.training import retrain; retrain()\n{ADD_AN_ITEM}"
    assert shell(first + KILLED_BEFORE_THE_SWITCH, check=False).returncode == -signal.SIGKILL
    assert json.loads(shell(WHAT_IS_IN_SERVICE).stdout) == [1, 2, 2]


def test_retrain_reports_on_everything(camps, capsys):
    call_command("retrain")
    output = capsys.readouterr().out
    assert "Learned from 200 votes on 20 items" in output
    assert "Indexed 20 items" in output


def test_evaluate_prints_every_method_beside_the_item_average(camps, capsys):
    call_command("evaluate")
    rows = {line.split()[0]: line.split() for line in capsys.readouterr().out.splitlines() if line}
    assert rows.keys() >= {*predictors(), *strategies()}
    assert float(rows["taste"][1]) < float(rows["item-average"][1]) / 2
    assert float(rows["curious"][1]) > float(rows["random"][1])


def test_evaluate_says_when_there_is_nothing_to_replay(db, capsys):
    call_command("evaluate", "--method", "taste")
    assert capsys.readouterr().out == "There are no votes to replay yet.\n"
