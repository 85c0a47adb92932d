"""The form behind the preferences page."""

import re
from dataclasses import asdict
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from content.subjects import all_subjects
from members.models import SiteSettings
from members.preferences import Preferences
from recommend.text import words

MOST_MUTED_WORDS = 50
LONGEST_MUTED_PHRASE = 40

SECTIONS = [
    (_("How it looks"), ["theme", "text_size", "language", "talk"]),
    (
        _("What you get"),
        ["surprise_me", "content_languages", "subjects", "muted_words", "show_mature"],
    ),
    (_("What others get"), ["named_as_similar", "in_research"]),
]


def _one_of(label: Any, choices: Any, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, choices=choices, widget=forms.RadioSelect, **options)


class PreferencesForm(forms.Form):
    theme = _one_of(
        _("Theme"),
        {
            "auto": _("Like my device"),
            "light": _("Light"),
            "dark": _("Dark"),
            "contrast": _("High contrast"),
        },
    )
    text_size = _one_of(
        _("Text size"),
        {"small": _("Small"), "normal": _("Normal"), "large": _("Large"), "huge": _("Huge")},
    )
    language = _one_of(
        _("Language of the site"), [("", _("Like my browser")), *settings.LANGUAGES], required=False
    )
    talk = _one_of(
        _("How much Freddy talks"),
        {"chatty": _("A lot"), "brief": _("Only at big moments"), "quiet": _("Not at all")},
    )
    surprise_me = _one_of(
        _("What comes next"),
        [("False", _("To my taste")), ("True", _("Surprise me"))],
        coerce=lambda value: value == "True",
    )
    content_languages = forms.MultipleChoiceField(
        label=_("Languages of the items"),
        choices=settings.LANGUAGES,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Please keep at least one language.")},
    )
    subjects = forms.TypedMultipleChoiceField(
        label=_("Subjects"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    muted_words = forms.CharField(
        label=_("Muted words"),
        required=False,
        max_length=2 * MOST_MUTED_WORDS * LONGEST_MUTED_PHRASE,
        widget=forms.Textarea({"rows": 3}),
    )
    show_mature = forms.BooleanField(label=_("Show items for grown-ups"), required=False)
    named_as_similar = forms.BooleanField(
        label=_("Show my name to members whose taste is like mine"),
        help_text=_("For members only. Nobody sees your votes."),
        required=False,
    )
    in_research = forms.BooleanField(
        label=_("Include my votes in research"),
        help_text=_("This site’s experiments and exported data sets, which never carry a name."),
        required=False,
    )

    def __init__(self, preferences: Preferences, typed: Any = None) -> None:
        self.names = {subject.pk: subject.name for subject in all_subjects()}
        initial = asdict(preferences) | {
            "content_languages": list(preferences.content_languages or dict(settings.LANGUAGES)),
            "subjects": [pk for pk in self.names if pk not in preferences.hidden_subjects],
            "muted_words": ", ".join(preferences.muted_words),
        }
        super().__init__(typed, initial=initial)
        spoken = ("", *SiteSettings.current().spoken_languages)
        language: Any = self.fields["language"]
        language.choices = [choice for choice in language.choices if choice[0] in spoken]
        self.fields["subjects"].choices = self.names  # type: ignore[attr-defined]
        self.fields["muted_words"].help_text = _(
            "Items with these words are hidden. Up to %(most)d words or phrases of "
            "%(length)d characters, with commas or new lines between them."
        ) % {"most": MOST_MUTED_WORDS, "length": LONGEST_MUTED_PHRASE}

    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        return [(heading, [self[name] for name in names]) for heading, names in SECTIONS]

    def clean_content_languages(self) -> list[str]:
        chosen = sorted(set(self.cleaned_data["content_languages"]))
        return [] if len(chosen) == len(settings.LANGUAGES) else chosen

    def clean_subjects(self) -> list[int]:
        chosen: list[int] = self.cleaned_data["subjects"]
        if self.names and not chosen:
            raise ValidationError(_("Please keep at least one subject."))
        return chosen

    def clean_muted_words(self) -> list[str]:
        phrases: dict[tuple[str, ...], str] = {}
        for typed in re.split(r"[,;\n]", self.cleaned_data["muted_words"]):
            phrase = " ".join(typed.split())
            if len(phrase) > LONGEST_MUTED_PHRASE:
                message = _("“%(phrase)s…” is too long. Put commas between the words to mute.")
                raise ValidationError(message, params={"phrase": phrase[:LONGEST_MUTED_PHRASE]})
            if key := tuple(words(phrase)):
                phrases.setdefault(key, phrase)
            elif phrase:
                message = _("“%(phrase)s” has no letters or digits, so it cannot be muted.")
                raise ValidationError(message, params={"phrase": phrase})
        if len(phrases) > MOST_MUTED_WORDS:
            message = _("These are %(count)d, and the limit is %(most)d.")
            raise ValidationError(message, params={"count": len(phrases), "most": MOST_MUTED_WORDS})
        return list(phrases.values())

    def choices(self) -> dict[str, Any]:
        """What was chosen, under the names of `Preferences`."""
        choices = dict(self.cleaned_data)
        shown = choices.pop("subjects")
        return choices | {"hidden_subjects": [pk for pk in self.names if pk not in shown]}
