import pytest

from tests.cast import make_item


@pytest.fixture
def item(jokes):
    return make_item(jokes)
