import unicodedata
from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from content.subjects import preferred_subjects
from members.preferences import Preferences
from participation.party.models import LONGEST_CAPTION, LONGEST_NAME, MOST_PLAYERS
from voting.item_pools import pool_of
from voting.models import VALUES

# Letters that look like nothing.
FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
JOINER = "\u200d"


class LineField(forms.CharField):
    """One line with something to see in it."""

    def to_python(self, value: Any) -> str:
        words = unicodedata.normalize("NFC", super().to_python(value) or "").split()
        kept = (
            c for c in " ".join(words) if unicodedata.category(c) not in ("Cc", "Cf") or c == JOINER
        )
        line = "".join(kept).strip(f" {FILLERS}{JOINER}")
        return line if any(unicodedata.category(c)[0] != "M" for c in line) else ""


class HostForm(forms.Form):
    subject_ids = forms.TypedMultipleChoiceField(
        label=_("Subjects"), coerce=int, widget=forms.CheckboxSelectMultiple
    )
    length = forms.TypedChoiceField(
        label=_("Rounds"),
        coerce=int,
        choices=[(count, count) for count in (5, 10, 15)],
        initial=10,
        widget=forms.RadioSelect,
    )
    patience = forms.TypedChoiceField(
        label=_("Pace"),
        coerce=int,
        choices=[(1, _("Brisk")), (2, _("Relaxed")), (10, _("No hurry"))],
        initial=1,
        widget=forms.RadioSelect,
    )
    with_captions = forms.BooleanField(label=_("With caption rounds"), required=False, initial=True)

    def __init__(self, preferences: Preferences, *args: Any) -> None:
        super().__init__(*args)
        self.subjects = [each for each in preferred_subjects(preferences) if len(pool_of(each.pk))]
        spoken = [each for each in self.subjects if each.language == get_language()]
        field = self.fields["subject_ids"]
        field.choices = [(each.pk, each.name) for each in self.subjects]  # type: ignore[attr-defined]
        field.initial = [each.pk for each in spoken or self.subjects]


class JoinForm(forms.Form):
    name = LineField(
        label=_("Your name at this party"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )


class VoteForm(forms.Form):
    value = forms.TypedChoiceField(coerce=int, choices=[(value, value) for value in VALUES])


class CaptionForm(forms.Form):
    value = LineField(max_length=LONGEST_CAPTION)


class PickForm(forms.Form):
    value = forms.IntegerField(min_value=1, max_value=MOST_PLAYERS)
