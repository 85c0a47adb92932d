"""The IP that a request came from, and hashes of it. The IP itself is never stored."""

import ipaddress
import logging
import re
from functools import cache, lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

# Some proxies add the client's port: 192.0.2.1:4711 or [2001:db8::1]:4711.
WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")

logger = logging.getLogger(__name__)


def client_ip(request: HttpRequest) -> str:
    """The IP that the outermost trusted proxy saw. What a client claims is ignored."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR")
    peer: str = request.META.get("REMOTE_ADDR", "")
    if not forwarded:
        return peer
    proxies: int | None = settings.TRUSTED_PROXIES
    if proxies is None:
        proxies = 1 if _is_loopback(peer) else 0
    if not proxies:
        _warn_of_untrusted_proxy()
        return peer
    hops: list[str] = forwarded.split(",")
    hop = hops[-min(proxies, len(hops))].strip()
    with_port = WITH_PORT.fullmatch(hop)
    return (with_port[1] or with_port[2] or "") if with_port else hop


def client_key(request: HttpRequest) -> int:
    """A hash that identifies one household or device in rate limits."""
    return _hash_block(client_ip(request), ipv4_bits=32, ipv6_bits=64)


def network_key(request: HttpRequest) -> int:
    """A hash of the IP's network, since one person can easily get several IPs in it."""
    return _hash_block(client_ip(request), ipv4_bits=24, ipv6_bits=48)


def _parse(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        ip = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(ip, "ipv4_mapped", None) or ip


@lru_cache(maxsize=16)
def _is_loopback(text: str) -> bool:
    ip = _parse(text)
    return ip is not None and ip.is_loopback


@lru_cache(maxsize=4096)
def _hash_block(text: str, *, ipv4_bits: int, ipv6_bits: int) -> int:
    block = "unknown"
    if (ip := _parse(text)) is not None:
        bits = ipv4_bits if ip.version == 4 else ipv6_bits
        block = str(ipaddress.ip_network((ip.packed, bits), strict=False))
    return int.from_bytes(salted_hmac("address", block, algorithm="sha256").digest()[:6])


@cache
def _warn_of_untrusted_proxy() -> None:
    logger.warning(
        "Ignoring X-Forwarded-For. If a proxy is in front, set MYFREDDY_PROXIES=1, "
        "or all visitors count as one network."
    )
