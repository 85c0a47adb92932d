"""API tokens. Only their hashes are stored."""

import hashlib
import secrets

from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from members.models import ApiToken, Member
from members.visitors import member_with_visitor
from runtime.outages import unless_outage
from runtime.refusals import Refusal

# It lets people and secret scanners recognise a token that has leaked.
PREFIX = "freddy_"
MOST_TOKENS = 20
DOUBLE_CLICK_SECONDS = 10
# A token cannot open pages, so it can neither change the account nor make another token.
TOKEN_PATHS = ("/api/", "/media/")


@transaction.atomic
def create_token(member: Member, name: str, secret: str = "") -> str:
    """Return the secret, which is random unless given. Giving it again changes nothing."""
    secret = secret or PREFIX + secrets.token_hex(20)
    # The two requests of a double click take turns here.
    Member.objects.select_for_update(no_key=True).filter(pk=member.pk).first()
    if member.api_tokens.exclude(digest=_digest(secret)).count() >= MOST_TOKENS:
        message = _("You can have up to %(most)d tokens. Revoke one first.")
        raise Refusal(message % {"most": MOST_TOKENS}, status=409)
    member.api_tokens.get_or_create(digest=_digest(secret), defaults={"name": name})
    return secret


def secret_for_form(member: Member, form: str) -> str:
    """The same secret for both requests of a double click, without storing it in between.

    The cache holds only a random salt. The form, with its page's CSRF token, is stored nowhere.
    """
    sent = f"{member.pk}:{form}"
    key = f"token:{salted_hmac('token form', sent, algorithm='sha256').hexdigest()}"
    salt = cache.get_or_set(key, secrets.token_hex, DOUBLE_CLICK_SECONDS)
    return PREFIX + salted_hmac(f"token {salt}", sent, algorithm="sha256").hexdigest()[:40]


def bearer_token(request: HttpRequest) -> str | None:
    scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    is_token = scheme.lower() == "bearer" and request.path.startswith(TOKEN_PATHS)
    return secret.strip() if is_token else None


def member_with_token(secret: str) -> Member | None:
    """Read on every request, so that revoking or a ban holds at once."""
    token = ApiToken.objects.filter(digest=_digest(secret), member__is_active=True).first()
    if token is None:
        return None
    today = timezone.localdate()
    if token.last_used != today:
        with unless_outage():
            ApiToken.objects.filter(pk=token.pk).update(last_used=today)
    return member_with_visitor(token.member_id)


def _digest(secret: str) -> str:
    """A token has 160 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
