"""Validates the URLs of links, and tells when two are the same."""

import hashlib
import re
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

LONGEST_URL = 2000
_PREFIX = re.compile(r"^https?://(?:www\.)?", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:/|$))", re.IGNORECASE)
_HOST = re.compile(r"[\w.:-]+")


def clean_url(typed: str) -> str:
    """An http or https URL as it will be stored, or a ValueError that says what is wrong."""
    url = typed.strip()
    if not _SCHEME.match(url):
        url = f"https://{url}"
    url = url.replace(" ", "%20")
    if len(url) > LONGEST_URL:
        raise ValueError(_("An address can have at most %d characters.") % LONGEST_URL)
    if not _PREFIX.match(url):
        raise ValueError(_("An address must start with http:// or https://."))
    try:
        parts = urlsplit(url)
        valid = parts.port != 0 and _HOST.fullmatch(parts.hostname or "") and url.isprintable()
    except ValueError:
        valid = False
    if not valid:
        raise ValueError(_("That is not a web address."))
    if "@" in parts.netloc:
        raise ValueError(_("An address cannot hold a name or a password."))
    return url


def bare_url(url: str) -> str:
    return _PREFIX.sub("", url).removesuffix("/")


def url_key(url: str) -> int:
    """The same with or without https, www., a last slash or capitals in the host."""
    host, slash, rest = bare_url(url).partition("/")
    digest = hashlib.blake2b(f"{host.lower()}{slash}{rest}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
