import pytest

from runtime.client_ips import client_ip, client_key, network_key
from runtime.limits import DAY, RateLimit, TooFast
from tests.cast import at_once


def test_twenty_parallel_hits_are_all_counted(transactional_db):
    limit = RateLimit("test", 20, 1000 * DAY)
    at_once(*[lambda: limit.hit("someone")] * 20)
    with pytest.raises(TooFast):
        limit.hit("someone")
    limit.hit("someone else")


@pytest.mark.parametrize(
    ("proxies", "forwarded", "client"),
    [
        (0, "198.51.100.1", "127.0.0.1"),
        (None, "203.0.113.66, 198.51.100.1", "198.51.100.1"),
        (1, "198.51.100.1:4711", "198.51.100.1"),
        (1, "[2001:db8::1]:4711", "2001:db8::1"),
        (1, "[2001:db8::1]", "2001:db8::1"),
        (1, "2001:db8::1", "2001:db8::1"),
        (1, "", "127.0.0.1"),
        (1, "203.0.113.66, 198.51.100.1", "198.51.100.1"),
        (2, "203.0.113.66, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        (2, "198.51.100.2,10.0.0.2", "198.51.100.2"),
    ],
)
def test_only_trusted_proxies_say_who_the_client_is(rf, settings, proxies, forwarded, client):
    settings.TRUSTED_PROXIES = proxies
    assert client_ip(rf.get("/", HTTP_X_FORWARDED_FOR=forwarded)) == client


@pytest.mark.parametrize(
    ("peer", "is_trusted"), [("::1", True), ("::ffff:127.0.0.1", True), ("192.168.1.9", False)]
)
def test_without_a_setting_only_a_proxy_on_this_machine_is_trusted(rf, peer, is_trusted):
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR="198.51.100.1")
    assert client_ip(request) == ("198.51.100.1" if is_trusted else peer)


def test_two_visitors_behind_two_proxies_have_separate_limits(rf, settings, db):
    settings.TRUSTED_PROXIES = 2
    limit = RateLimit("test", 1, 1000 * DAY)

    def hit(forwarded):
        limit.hit(client_key(rf.get("/", HTTP_X_FORWARDED_FOR=f"{forwarded}, 10.0.0.2")))

    hit("198.51.100.1")
    hit("198.51.100.2")
    with pytest.raises(TooFast):
        hit("203.0.113.66, 198.51.100.1")


def test_neighbours_share_a_network_but_not_a_rate_limit(rf):
    addresses = ("198.51.100.1", "::ffff:198.51.100.2", "198.51.101.1", "not an address")
    requests = [rf.get("/", REMOTE_ADDR=address) for address in addresses]
    assert len({client_key(request) for request in requests}) == 4
    assert network_key(requests[0]) == network_key(requests[1]) != network_key(requests[2])
