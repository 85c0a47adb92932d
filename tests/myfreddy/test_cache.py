import pytest
from django.core.cache import cache

from myfreddy.jobs import sweep_cache
from myfreddy.models import CacheEntry
from tests.cast import at_once, make_item


@pytest.mark.parametrize("key", ["plain", "with space", "Τοτός", "nul\0", "x" * 10_000])
def test_any_key_holds_any_json(db, key):
    cache.set(key, {"ids": [1, 2], "text": "\0ς"})
    assert cache.get(key) == {"ids": [1, 2], "text": "\0ς"}
    assert cache.delete(key)
    assert cache.get(key, "gone") == "gone"


def test_an_expired_entry_is_absent_and_can_be_added_again(db):
    cache.set("key", 1, timeout=0)
    assert cache.get("key") is None
    assert not cache.touch("key")
    with pytest.raises(ValueError, match="not found"):
        cache.incr("key")
    assert cache.add("key", 2)
    assert not cache.add("key", 3)
    assert cache.get("key") == 2


def test_racing_writers_lose_nothing(transactional_db):
    def count():
        won = cache.add("hits", 0)
        for _ in range(10):
            cache.incr("hits")
        return won

    assert sum(at_once(*[count] * 8)) == 1
    assert cache.get("hits") == 80


def test_a_full_table_evicts_nothing_and_a_write_stays_one_statement(db, django_assert_num_queries):
    cache.set("a rate limit", 5)
    CacheEntry.objects.bulk_create(
        CacheEntry(key=str(number), value="0", expires_at=1e12) for number in range(100_000)
    )
    with django_assert_num_queries(1):
        cache.set("one more", 1)
    cache.set("expired", 1, timeout=0)
    sweep_cache()
    assert CacheEntry.objects.count() == 100_002
    assert cache.get("a rate limit") == 5


def test_emptying_the_cache_costs_a_visitor_nothing(client, member, jokes):
    item = make_item(jokes)
    client.force_login(member)
    client.post(f"/i/{item.pk}/vote/", {"value": 7})
    cache.clear()
    history = client.get("/history/").context
    assert history["member"] == member
    assert [(vote.item_id, vote.value) for vote in history["votes"]] == [(item.pk, 7)]
