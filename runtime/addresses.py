"""Where a request came from, and where the site is. Raw addresses are never stored."""

import ipaddress
import logging
from functools import cache, lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

logger = logging.getLogger(__name__)


def client_address(request: HttpRequest) -> str:
    """The address that the outermost trusted proxy saw. What a client claims is ignored."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR")
    peer: str = request.META.get("REMOTE_ADDR", "")
    if not forwarded:
        return peer
    if not settings.TRUSTED_PROXIES:
        _warn_of_untrusted_proxy()
        return peer
    hops: list[str] = forwarded.split(",")
    return hops[-min(settings.TRUSTED_PROXIES, len(hops))].strip()


def client_key(request: HttpRequest) -> int:
    """Stands for one household or device in rate limits."""
    return _disguise(client_address(request), ipv4_bits=32, ipv6_bits=64)


def network_key(request: HttpRequest) -> int:
    """Stands for the block of addresses that one person can easily draw on."""
    return _disguise(client_address(request), ipv4_bits=24, ipv6_bits=48)


def absolute_url(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


@lru_cache(maxsize=4096)
def _disguise(address: str, *, ipv4_bits: int, ipv6_bits: int) -> int:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        block = "unknown"
    else:
        parsed = getattr(parsed, "ipv4_mapped", None) or parsed
        bits = ipv4_bits if parsed.version == 4 else ipv6_bits
        block = str(ipaddress.ip_network((parsed.packed, bits), strict=False))
    return int.from_bytes(salted_hmac("address", block, algorithm="sha256").digest()[:6])


@cache
def _warn_of_untrusted_proxy() -> None:
    logger.warning(
        "Ignoring X-Forwarded-For. If a proxy is in front, set MYFREDDY_PROXIES=1, "
        "or all visitors count as one network."
    )
