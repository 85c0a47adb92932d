import pytest
from django.urls import reverse

from runtime.reversing import ANY_ID, url


@pytest.mark.parametrize("pk", [1, 42, ANY_ID, 10**17])
@pytest.mark.parametrize("name", ["voting:item", "voting:vote", "admin:content_item_change"])
def test_a_cached_url_is_the_one_that_django_builds(name, pk):
    assert url(name, pk) == reverse(name, args=[pk])
