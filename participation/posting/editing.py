"""Changing the words or subject of one's own item. Its file stays, since votes were cast on it."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from content.mature import mark_captions
from content.models import Item, Kind, Status, Subject
from members.models import Member
from members.trust import needs_approval
from participation.posting.drafts import Draft, tidy
from participation.posting.submissions import check_kind, count_against_day
from participation.posting.titles import title_from_picture
from participation.reposts.check import flag_reposts

EDITABLE = (Status.WAITING, Status.PUBLISHED)
CLOSED = _("This item was removed or merged, and can no longer be edited.")
THERE_ALREADY = _("That subject has this item already.")


def edit(item: Item, draft: Draft, subject: Subject, member: Member) -> Item:
    draft = tidy(draft, has_file=item.kind != Kind.TEXT)
    if subject != item.subject:
        check_kind(item.kind, subject)
    count_against_day(member, "edits", per_upload=3)
    with transaction.atomic():
        # Read again under a lock, so as not to undo what a moderator has just done.
        current = Item.objects.select_for_update(no_key=True).filter(pk=item.pk).first()
        if not current or current.status not in EDITABLE:
            raise ValidationError(CLOSED, code="closed")
        columns = draft.columns | {"subject_id": subject.pk}
        if all(getattr(current, column) == value for column, value in columns.items()):
            return current
        if draft.mature and not current.mature:
            mark_captions(current)
        # The mature mark may be a moderator's, so taking it off needs one too.
        unveils = current.mature and not draft.mature and not member.can_moderate
        if unveils or needs_approval(member):
            current.status = Status.WAITING
        # The form may have been opened before the picture was read.
        keeps_our_title = current.untitled and draft.title in (current.title, current.default_title)
        current.untitled = keeps_our_title or (current.kind != Kind.TEXT and not draft.title)
        if current.untitled:
            columns["title"] = title_from_picture(current.picture_text)
        for column, value in columns.items():
            setattr(current, column, value)
        if not current.conversion_error:
            as_typed = replace(draft, title="") if current.untitled else draft
            current.fingerprint = as_typed.fingerprint(current.media_digest)
        twins = Item.objects.filter(subject=subject, fingerprint=current.fingerprint)
        if subject != item.subject and current.fingerprint and twins.exclude(pk=item.pk).exists():
            raise ValidationError(THERE_ALREADY, code="duplicate")
        current.save()
    flag_reposts([current.pk])
    return current
