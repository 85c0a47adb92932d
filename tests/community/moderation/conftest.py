import pytest

from tests.community.moderation.desk import Desk


@pytest.fixture
def desk(moderator):
    return Desk(moderator)
