import pytest

from tests.participation.moderation.desk import Desk


@pytest.fixture
def desk(moderator):
    return Desk(moderator)
