"""Keep a file while its member answers a question, so that they need not send it twice."""

from datetime import timedelta
from typing import IO

from django.core import signing
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from content.media import storage
from content.media.fields import FOLDER
from content.media.processed import Copy
from members.models import Member
from participation.posting.models import HeldUpload

HOLD_SECONDS = storage.UNCLAIMED_SECONDS // 2
GONE = _("Your file is no longer here. Please choose it again.")


def hold(file: IO[bytes], member: Member) -> str:
    """Return a ticket that only this member can redeem. The sweep removes unclaimed files."""
    names = storage.store_copies({"held": Copy("held", file)})
    swept_before = timezone.now() - timedelta(seconds=storage.UNCLAIMED_SECONDS)
    HeldUpload.objects.filter(created__lt=swept_before).delete()
    HeldUpload.objects.create(member=member, name=names["held"])
    return _signer(member).sign(names["held"])


def open_held(ticket: str, member: Member) -> IO[bytes]:
    try:
        name = _signer(member).unsign(ticket, max_age=HOLD_SECONDS)
        return default_storage.open(FOLDER + name)
    except (signing.BadSignature, FileNotFoundError):
        raise ValidationError(GONE, code="gone") from None


def release(ticket: str, member: Member) -> None:
    name = _signer(member).unsign(ticket)
    storage.delete_now([name])
    HeldUpload.objects.filter(member=member, name=name).delete()


def release_all(member: Member) -> None:
    held = HeldUpload.objects.filter(member=member)
    storage.discard(list(held.values_list("name", flat=True)))
    held.delete()


def _signer(member: Member) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"held upload of {member.pk}")
