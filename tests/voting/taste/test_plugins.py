import re
from pathlib import Path

import numpy as np
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.urls import reverse

from recommend.taste import Prediction, Predictor, Strategy
from tests.cast import client_of, make_item, make_member
from voting.next_item import next_item
from voting.taste.methods import predictors
from voting.taste.models import TasteSettings
from voting.taste.predicting import predict
from voting.taste.training import is_due, retrain

DOCS = Path(__file__).resolve().parents[3] / "docs/research/test-bed.md"


@pytest.fixture
def example(camps, settings, tmp_path, monkeypatch):
    """The module in the docs, outside the project, named as the docs say."""
    page = DOCS.read_text()
    (tmp_path / "my_methods.py").write_text(re.search(r"```python\n(.*?)```", page, re.S)[1])
    monkeypatch.syspath_prepend(tmp_path)
    settings.PLUGINS = re.search(r"MYFREDDY_PLUGINS=(\S+)", page)[1].split(",")


def test_the_example_appears_in_evaluate(example, capsys):
    call_command(*re.search(r"^myfreddy (evaluate .*)", DOCS.read_text(), re.M)[1].split())
    output = capsys.readouterr().out
    assert re.search(r"^own-average +\d\.\d{3} ", output, re.M)
    assert re.search(r"^underdog +\d\.\d{2} ", output, re.M)


def test_the_admin_can_put_the_example_in_service(example, cat_lover, jokes, caplog):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    address = reverse("admin:taste_tastesettings_change", args=[1])
    form = admin.get(address).context["adminform"].form
    chosen = {"predictor": "own-average", "strategy": "underdog"}
    assert admin.post(address, form.initial | chosen).status_code == 302
    assert is_due()
    retrain()
    fresh = [make_item(jokes) for _ in range(5)]
    assert predict(cat_lover, fresh).expected == pytest.approx([(36 + 5.5) / 7] * 5, abs=0.05)
    assert next_item(cat_lover, jokes.pk).item in fresh
    assert not caplog.records


class Unsaveable(Predictor):
    name = "unsaveable"

    def fit(self, items, votes):
        self.averages = {}

    def predict(self, history, items):
        return Prediction.around(np.full(len(items), np.nan))


class NotANumber(Unsaveable):
    name = "not-a-number"

    def fit(self, items, votes):
        pass


class Lost(Strategy):
    name = "lost"

    def choose(self, turn):
        return turn.history.items[0]


class Unfinished(Strategy):
    name = "unfinished"


class Impostor(Lost):
    name = "random"


def test_faulty_plugins_are_reported_and_the_site_goes_on(
    camps, cat_lover, jokes, settings, caplog
):
    settings.PLUGINS = [f"{__name__}.{name}" for name in ("Unsaveable", "NotANumber", "Lost")]
    assert ".averages is not an array or a number" in retrain()
    TasteSettings(predictor="not-a-number", strategy="lost").save()
    assert predict(cat_lover, camps.cats[9:]).expected[0] > 8
    assert next_item(cat_lover, jokes.pk).item in camps.cats[3:] + camps.lawyers[3:]
    assert "The predictor not-a-number failed" in caplog.text
    assert "is not a candidate" in caplog.text


def test_the_defaults_stand_in_for_plugins_that_are_gone(camps, cat_lover, jokes):
    TasteSettings(predictor="gone", strategy="gone").save()
    assert predict(cat_lover, camps.cats[9:]).expected[0] > 8
    assert next_item(cat_lover, jokes.pk).item in camps.cats


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("nowhere.Thing", "cannot import nowhere.Thing"),
        ("pathlib.Path", "not a subclass"),
        (f"{__name__}.Unfinished", "lacks choose"),
        (f"{__name__}.Impostor", "'random' is taken"),
    ],
)
def test_a_wrong_plugin_is_refused_with_the_cause(settings, path, message):
    settings.PLUGINS = [path]
    with pytest.raises(ImproperlyConfigured, match=message):
        predictors()
