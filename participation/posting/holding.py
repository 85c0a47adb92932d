"""Keep a file while its member answers a question, so that they need not send it twice."""

from typing import IO

from django.core import signing
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.utils.translation import gettext_lazy as _

from content.media import storage
from content.media.fields import FOLDER
from content.media.processed import Copy
from members.models import Member

HOLD_SECONDS = storage.UNCLAIMED_SECONDS // 2
GONE = _("Your file is no longer here. Please choose it again.")


def hold(file: IO[bytes], member: Member) -> str:
    """Return a ticket that only this member can redeem. The sweep removes unclaimed files."""
    names = storage.store_copies({"held": Copy("held", file)})
    return _signer(member).sign(names["held"])


def open_held(ticket: str, member: Member) -> IO[bytes]:
    try:
        name = _signer(member).unsign(ticket, max_age=HOLD_SECONDS)
        return default_storage.open(FOLDER + name)
    except (signing.BadSignature, FileNotFoundError):
        raise ValidationError(GONE, code="gone") from None


def release(ticket: str, member: Member) -> None:
    storage.delete_now([_signer(member).unsign(ticket)])


def _signer(member: Member) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"held upload of {member.pk}")
