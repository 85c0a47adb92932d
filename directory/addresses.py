"""The addresses of links: which are acceptable, and which are the same."""

import hashlib
import re
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

LONGEST_ADDRESS = 2000
_PREFIX = re.compile(r"^https?://(?:www\.)?", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:/|$))", re.IGNORECASE)
_HOST = re.compile(r"[\w.:-]+")


def clean_address(typed: str) -> str:
    """An http or https address as it will be stored, or a ValueError that says what is wrong."""
    address = typed.strip()
    if not _SCHEME.match(address):
        address = f"https://{address}"
    address = address.replace(" ", "%20")
    if len(address) > LONGEST_ADDRESS:
        raise ValueError(_("An address can have at most %d characters.") % LONGEST_ADDRESS)
    if not _PREFIX.match(address):
        raise ValueError(_("An address must start with http:// or https://."))
    try:
        parts = urlsplit(address)
        valid = parts.port != 0 and _HOST.fullmatch(parts.hostname or "") and address.isprintable()
    except ValueError:
        valid = False
    if not valid:
        raise ValueError(_("That is not a web address."))
    if "@" in parts.netloc:
        raise ValueError(_("An address cannot hold a name or a password."))
    return address


def bare_address(address: str) -> str:
    return _PREFIX.sub("", address).removesuffix("/")


def address_key(address: str) -> int:
    """The same with or without https, www., a last slash or capitals in the host."""
    host, slash, rest = bare_address(address).partition("/")
    digest = hashlib.blake2b(f"{host.lower()}{slash}{rest}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
