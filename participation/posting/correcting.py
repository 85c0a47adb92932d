"""Correcting the words that were read in a picture, by its author or a moderator."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from content.models import Item, Status
from members.models import Member
from members.trust import needs_approval
from participation.moderation import log
from participation.moderation.models import Action
from participation.moderation.undoing import CORRECT_WORDS
from participation.posting.editing import CLOSED, EDITABLE
from participation.posting.reading import set_picture_text
from participation.posting.submissions import count_against_day
from participation.reposts.check import flag_reposts

CHANGED = _("The words have changed since you opened this page. Save again to replace them.")


def correct_words(item: Item, text: str, before: str, member: Member) -> Item:
    """`before` is the text that the member was correcting."""
    count_against_day(member, "edits", per_upload=3)
    with log.atomic():
        current = Item.objects.select_for_update(no_key=True).filter(pk=item.pk).first()
        if not current or current.status not in EDITABLE:
            raise ValidationError(CLOSED, code="closed")
        if text == current.picture_text:
            return current
        if before.split() != current.picture_text.split():
            raise ValidationError(CHANGED, code="changed")
        if current.uploader_id != member.pk:
            Action.objects.create(
                verb=CORRECT_WORDS, moderator=member, item=current, member=current.uploader
            )
        elif needs_approval(member):
            current.status = Status.WAITING
        set_picture_text(current, text)
    flag_reposts([current.pk])
    return current
