import pytest

from content.models import Kind
from runtime.models import QueuedJob
from tests.cast import client_of, make_subject


@pytest.fixture(autouse=True)
def everything(db, uploads):
    return make_subject("Everything", kinds=Kind.values)


@pytest.fixture
def author(member):
    return client_of(member)


@pytest.fixture
def run_jobs_hours_later(run_jobs):
    def run():
        QueuedJob.objects.update(due_at=0)
        run_jobs()

    return run
