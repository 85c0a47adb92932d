"""Authors of imported posts: members whom nobody can sign in as until they claim the name."""

import re
import unicodedata
from itertools import count

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from members.models import Member
from members.names import GREEK, LATIN, LONGEST_NAME, validate_name
from runtime.refusals import Refusal

NAMELESS = "friend"
# Six digits or more, however they are spaced.
PHONE_NUMBER = re.compile(r"\+?\(?\d(?:[\W_]{0,3}\d){5,}")
EMAIL_DOMAIN = re.compile(r"(?<=\w)@[\w-]+\.[\w.-]+")


def create_unclaimed(display_name: str) -> Member:
    """A new member with the nearest free name, such as Maria_K or Maria_K-2."""
    stem = username_for(display_name)
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    member = Member(is_unclaimed=True)
    member.username = next(name for name in names if not Member.objects.named(name).exists())
    member.set_unusable_password()
    member.save()
    return member


def username_for(display_name: str) -> str:
    """What the rule for names allows of it. A phone number never becomes part of a name."""
    text = unicodedata.normalize("NFKC", display_name[:200])
    text = PHONE_NUMBER.sub(" ", EMAIL_DOMAIN.sub(" ", text))
    first_letter = re.search(f"[{LATIN}{GREEK}]", text)
    if not first_letter:
        return NAMELESS
    alphabet = GREEK if re.match(f"[{GREEK}]", first_letter[0]) else LATIN
    name = "_".join(re.findall(f"[{alphabet}0-9.-]+", text))
    room_for_a_number = len("-9999")
    return name.lstrip("._-")[: LONGEST_NAME - room_for_a_number].rstrip("._-")


def claim(member: Member, password: str, *, username: str = "") -> Member:
    """Make it a real account, with its posts. Of two people who try, the second is refused."""
    # Hashing is slow, and a transaction on SQLite blocks voters.
    return _claim(member, make_password(password), username)


@transaction.atomic
def _claim(member: Member, password_hash: str, username: str) -> Member:
    unclaimed = Member.objects.filter(pk=member.pk, is_unclaimed=True, is_active=True)
    claimed = unclaimed.select_for_update(no_key=True).first()
    if claimed is None:
        raise Refusal(_("This name has been claimed already."), status=409)
    if username:
        try:
            validate_name(username)
        except ValidationError as error:
            raise ValidationError({"username": error}) from None
        claimed.username = username
        claimed.clean()
    claimed.password, claimed.is_unclaimed = password_hash, False
    claimed.save()
    return claimed
