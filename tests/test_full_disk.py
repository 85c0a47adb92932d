"""Whatever can be read can still be read when the database refuses every write."""

import pytest
from django.core.cache import cache
from django.db import OperationalError, connection

from tests.cast import PASSWORD, client_of
from tests.world import WRITES, World, patterns, rolled_back
from voting.taste.training import retrain


def refuse_writes(execute, sql, *arguments):
    if sql.lstrip().startswith(WRITES):
        raise OperationalError("database or disk is full")
    return execute(sql, *arguments)


@pytest.mark.parametrize("role", ["visitor", "admin"])
def test_every_page_can_be_read(db, uploads, role):
    world = World()
    client = world.client(role)
    client.raise_request_exception = False
    retrain()
    query = f"?q=words&subject=jokes&item={world.item.pk}"
    named = [pattern for pattern in patterns() if not pattern[0].endswith("None")]
    urls = [world.address(*pattern) + query for pattern in named]
    urls += [f"/i/{world.item.pk}/related/?method=CCLevenshtein"]
    cache.clear()
    failed = []
    for url in urls:
        with rolled_back(client), connection.execute_wrapper(refuse_writes):
            if client.get(url).status_code >= 500:
                failed.append(url)
    assert failed == []


def test_passwords_cannot_be_guessed_past_the_limit_that_is_not_counted(member):
    client = client_of(raise_request_exception=False)
    with connection.execute_wrapper(refuse_writes):
        for password in (PASSWORD, "a wrong one"):
            form = {"login": member.username, "password": password}
            assert client.post("/accounts/login/", form).status_code == 503
