import pytest

from tests.cast import client_of, make_member
from voting.experiments import running
from voting.experiments.models import Experiment


@pytest.fixture
def admin(db):
    return client_of(make_member("admin", is_staff=True, is_superuser=True))


@pytest.fixture
def start(db):
    """Starts an experiment with these strategies as its arms."""

    def start(*strategies, shares=(1, 1), **fields):
        experiment = Experiment.objects.create(name="Trial", **fields)
        for strategy, share in zip(strategies, shares, strict=True):
            experiment.arms.create(strategy=strategy, share=share)
        running.start(experiment)
        return experiment

    return start
