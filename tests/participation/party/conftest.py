from io import BytesIO

import numpy as np
import pytest

from content.models import Kind
from participation.party import picks
from participation.posting.submissions import Draft, post, prepare
from tests.cast import make_item, make_member, make_subject
from tests.drawings import drawing
from tests.participation.party.screens import Screen, joined


@pytest.fixture(autouse=True)
def _seeded_picks(monkeypatch):
    monkeypatch.setattr(picks, "_random", np.random.default_rng(0))


@pytest.fixture
def subject(db):
    subject = make_subject(kinds=Kind.values)
    for _ in range(16):
        make_item(subject)
    return subject


@pytest.fixture
def picture(subject, uploads):
    file = BytesIO()
    drawing(1).save(file, "PNG")
    file.seek(0)
    return post(prepare(Draft(file=file)), subject, make_member("painter", approvals=10)).item


@pytest.fixture
def host(db):
    return Screen()


@pytest.fixture
def party(host, subject):
    return host.host([subject])


@pytest.fixture
def phones(host, party):
    """Ann, Bob and Cy, in the first round."""
    phones = joined(party, "Ann", "Bob", "Cy")
    host.press("start")
    return phones
