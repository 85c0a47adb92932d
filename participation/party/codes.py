"""The short code that lets someone into a party."""

import secrets

from django.http import Http404
from django.utils.translation import gettext as _

from members.visitors import Request
from participation.party.models import Party
from runtime.client_ips import network_key
from runtime.limits import MINUTE, RateLimit

# Each letter is on Greek keyboards too, and none looks like a digit. There are 19^6 codes.
ALPHABET, LENGTH = "ABEHKMNPTXYZ3456789", 6
FROM_GREEK = str.maketrans("ΑΒΕΗΚΜΝΡΤΧΥΖ", "ABEHKMNPTXYZ", " -")
WRONG_CODES = RateLimit("party-codes", 30, 10 * MINUTE)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def tidy_code(typed: str) -> str:
    return typed.strip().upper().translate(FROM_GREEK)


def party_or_404(request: Request, typed: str) -> Party:
    """After too many wrong codes from a network, a right one is refused too."""
    network = network_key(request)
    WRONG_CODES.check(network)
    if party := Party.objects.filter(code=tidy_code(typed)).first():
        return party
    WRONG_CODES.hit(network)
    raise Http404(_("No party has this code. Check it on the host’s screen."))
