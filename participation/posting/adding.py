"""A member's upload, from a form or the API: its limits, the question about reposts, its topic."""

import logging
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import IO

from django.core.exceptions import ValidationError
from django.db import OperationalError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from content.models import Item, Kind, Status
from content.visibility import may_open
from directory.filing import file_items
from members.models import Member
from participation.posting import holding
from participation.posting.forms import AddForm
from participation.posting.submissions import (
    Posted,
    check_kind,
    count_against_day,
    find_duplicate,
    post,
    prepare,
)
from participation.reposts.check import flag_reposts, likely_originals

CANNOT_STORE = gettext_lazy("The site cannot store anything just now. Please try again later.")

logger = logging.getLogger(__name__)


class LikelyRepostError(Exception):
    def __init__(self, originals: list[Item]) -> None:
        self.originals = originals


@dataclass
class Result:
    """What became of one upload: it was posted, refused, or awaits an answer about `originals`."""

    name: str = ""
    posted: Posted | None = None
    error: ValidationError | None = None
    originals: list[Item] = field(default_factory=list)
    # Set if the site keeps the file, so that it need not be sent again.
    ticket: str = ""


def add_item(form: AddForm, member: Member, file: IO[bytes] | None) -> Posted:
    """Post a valid form with this file. Raises ValidationError or LikelyRepostError."""
    subject = form.cleaned_data["subject"]
    count_attempt(member)
    submission = prepare(form.draft(file))
    check_kind(submission.kind, subject)
    draft, still = submission.draft, submission.still
    comparable = still is not None or submission.kind == Kind.TEXT
    asks = comparable and not form.cleaned_data["anyway"]
    asks = asks and not find_duplicate(submission, subject)
    if asks and (originals := likely_originals(draft.title, draft.body, still)):
        raise LikelyRepostError(originals)

    posted = post(submission, subject, member)
    if not posted.duplicate:
        if topic := form.cleaned_data["topic"]:
            file_items({posted.item.pk: topic.pk}, by_editor=False)
        flag_reposts([posted.item.pk])
    elif not may_open(posted.item, member):
        raise ValidationError(_("Somebody has sent this very item already."), code="duplicate")
    return posted


def count_attempt(member: Member) -> None:
    """Refused files cost work too."""
    count_against_day(member, "upload attempts", per_upload=3)


def add_or_ask(
    form: AddForm,
    member: Member,
    file: IO[bytes] | None = None,
    *,
    ticket: str = "",
    name: str = "",
) -> Result:
    """Post a new or a held file. A likely repost is held until the member answers."""
    result = Result(name)
    try:
        with ExitStack() as open_files:
            if ticket:
                file = open_files.enter_context(holding.open_held(ticket, member))
                result.ticket = ticket
            try:
                result.posted = add_item(form, member, file)
            except LikelyRepostError as repost:
                result.ticket = ticket or (holding.hold(file, member) if file else "")
                result.originals = repost.originals
        if ticket and result.posted:
            holding.release(ticket, member)
    except ValidationError as error:
        result.error = error
    except OperationalError as error:  # A full disk often stops the database first.
        logger.error("Could not save an upload: %s", error)
        result.error = ValidationError(CANNOT_STORE, code="storage")
    return result


def message_about(posted: Posted) -> str:
    if posted.duplicate:
        return _("This very item is here already, so it was not added again.")
    if posted.item.status == Status.WAITING:
        return _("Thank you! It will appear once a moderator has approved it.")
    if posted.item.is_converting:
        return _("Thank you! It will appear as soon as it has been converted.")
    return _("Thank you! It is up, and the voting can begin.")
