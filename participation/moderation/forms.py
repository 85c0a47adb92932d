import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from content.comments.forms import TypedText
from content.models import Item
from content.search.documents import INDEXED
from participation.moderation.models import Reason

LONGEST_NOTE = 500
_ITEM = re.compile(r"(?:.*/i/|#)?([0-9]{1,18})(?:[/?#].*)?")


class ReportForm(forms.Form):
    reason = forms.ChoiceField(label=_("What is wrong?"), choices=Reason, widget=forms.RadioSelect)
    note = TypedText(
        label=_("Anything to add?"),
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 3}),
    )


class ReasonForm(forms.Form):
    reason = TypedText(
        label=_("Reason"),
        max_length=LONGEST_NOTE,
        error_messages={"required": _("Give a reason that its author can read.")},
    )


class MeasuresForm(forms.Form):
    void_votes = forms.BooleanField(
        label=_("Void their votes"),
        required=False,
        help_text=_("They leave every total and ranking."),
    )
    remove_posts = forms.BooleanField(
        label=_("Remove their items, comments and links"), required=False
    )


class BanForm(MeasuresForm, ReasonForm):
    pass


class ItemField(forms.CharField):
    """An item's number or URL."""

    def clean(self, value: Any) -> Item:
        named = _ITEM.fullmatch(super().clean(value))
        item = named and Item.objects.filter(pk=named[1], status__in=INDEXED).first()
        if not item:
            raise forms.ValidationError(_("There is no such item."))
        return item


class PairForm(forms.Form):
    first = ItemField(label=_("One item's address or number"), max_length=300)
    second = ItemField(label=_("The other's"), max_length=300)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["first"] == self.cleaned_data["second"]:
            raise forms.ValidationError(_("Those are the same item."))
