"""The one way to a new item, for the upload form and for imports: `prepare`, then `post`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from content.media import intake, storage
from content.media.processed import Processed
from content.models import Item, Kind, Status, Subject
from members.models import Member
from members.trust import needs_approval
from participation.moderation.reuploads import hold_back
from participation.posting.drafts import Draft, tidy
from participation.posting.jobs import add_screen_copies, convert_item, read_pictures
from participation.posting.models import UploadLimits
from participation.reposts.check import remember_picture, resembles_removed
from runtime.limits import DAY, RateLimit, TooFast

if TYPE_CHECKING:
    from PIL.Image import Image

WRONG_SUBJECT = _(
    "“%(subject)s” does not take this kind of item (%(kind)s). Choose another subject."
)
NO_SUBJECT = _("No subject takes this kind of item (%(kind)s) yet. Ask the admin for one.")
ENOUGH_FOR_TODAY = _("You have reached the limit of %(limit)s uploads a day. Come back tomorrow!")


@dataclass(frozen=True)
class Submission:
    """A draft that has passed every check, with its file made ready for the screen."""

    draft: Draft
    media: Processed | None

    @property
    def kind(self) -> str:
        return self.media.kind if self.media else Kind.TEXT.value

    @property
    def fingerprint(self) -> str:
        return self.draft.fingerprint(self.media.digest if self.media else "")

    @property
    def still(self) -> "Image | None":
        return self.media.still if self.media else None


class Posted(NamedTuple):
    item: Item
    # The same title and content were there already: `item` is that one, and nothing was stored.
    duplicate: bool


def prepare(draft: Draft, *, convert_now: bool = False) -> Submission:
    """Writes nothing. Raises ValidationError with a message for the member."""
    draft = tidy(draft, has_file=draft.file is not None)
    if draft.file is None:
        return Submission(draft, None)
    limits = UploadLimits.current().for_media
    if convert_now:
        return Submission(draft, intake.process(draft.file, limits, convert_now=True))
    return Submission(draft, intake.process_in_request(draft.file, limits))


def post(
    submission: Submission,
    subject: Subject,
    uploader: Member | None = None,
    *,
    save: Callable[[Item], None] = Item.save,
    **columns: Any,
) -> Posted:
    """Store the files, then add the item in one short transaction.

    An import passes no uploader, and a `save` that also records the item in that transaction.
    """
    item = build_item(submission, subject, uploader=uploader, **columns)
    if existing := find_duplicate(submission, subject):
        return Posted(existing, duplicate=True)
    if uploader:
        count_against_day(uploader, "uploads")
        if needs_approval(uploader):
            item.status = Status.WAITING
    was_removed_before = bool(uploader and submission.still and resembles_removed(submission.still))
    if submission.media:
        for column, value in storage.store(submission.media).items():
            setattr(item, column, value)

    try:
        posted = _add(item, submission, was_removed_before, save)
    except Exception:
        # A commit that failed to answer may yet have happened, so look before deleting.
        storage.sweep_now(item.stored_files)
        raise
    if posted.duplicate:
        storage.delete_now(item.stored_files)
    return posted


def build_item(submission: Submission, subject: Subject, **columns: Any) -> Item:
    """An unsaved item, without its files."""
    check_kind(submission.kind, subject)
    return Item(
        subject=subject,
        kind=submission.kind,
        fingerprint=submission.fingerprint,
        **submission.draft.columns | columns,
    )


def check_kind(kind: str, subject: Subject) -> None:
    if kind not in subject.kinds:
        params = {"subject": subject.name, "kind": Kind(kind).label}
        has_a_place = any(kind in other.kinds for other in Subject.objects.all())
        message = WRONG_SUBJECT if has_a_place else NO_SUBJECT
        raise ValidationError(message, code="subject", params=params)


def find_duplicate(submission: Submission, subject: Subject) -> Item | None:
    return Item.objects.filter(subject=subject, fingerprint=submission.fingerprint).first()


def count_against_day(member: Member, what: str, *, per_upload: int = 1) -> None:
    if member.can_moderate:
        return
    limit = UploadLimits.current().uploads_per_day
    try:
        RateLimit(what, limit * per_upload, DAY).hit(member.pk)
    except TooFast:
        raise ValidationError(ENOUGH_FOR_TODAY, code="rate", params={"limit": limit}) from None


@transaction.atomic
def _add(
    item: Item, submission: Submission, was_removed_before: bool, save: Callable[[Item], None]
) -> Posted:
    # The two requests of a double click take turns here.
    Subject.objects.select_for_update(no_key=True).get(pk=item.subject_id)
    if existing := find_duplicate(submission, item.subject):
        return Posted(existing, duplicate=True)
    save(item)
    if was_removed_before:
        hold_back(item)
    if submission.still:
        remember_picture(item.pk, submission.still)
        add_screen_copies.later()
        read_pictures.later()
    if item.is_converting:
        convert_item.later(item.pk)
    return Posted(item, duplicate=False)
