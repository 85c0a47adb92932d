import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from content.models import Item
from content.search.documents import INDEXED

_ITEM = re.compile(r"(?:.*/i/|#)?([0-9]{1,18})(?:[/?#].*)?")


class ItemField(forms.CharField):
    """An item's number or address."""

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
