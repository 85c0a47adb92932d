from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from content.models import Kind
from content.subjects import all_subjects
from participation.captions.drawing import LONGEST, Caption, missing_characters
from participation.captions.posting import NARROWEST, NO_WORDS, has_room
from participation.posting.forms import SubjectField

CANNOT_DRAW = _("These cannot be drawn on a picture: %(characters)s")


class CaptionForm(forms.Form):
    top = forms.CharField(label=_("Top text"), required=False, max_length=LONGEST)
    bottom = forms.CharField(label=_("Bottom text"), required=False, max_length=LONGEST)
    in_bar = forms.BooleanField(label=_("In a bar above the picture"), required=False)

    @property
    def caption(self) -> Caption:
        return Caption(*(self.cleaned_data[name] for name in ("top", "bottom", "in_bar")))


class LetteringForm(CaptionForm):
    """The query of a live preview, with the size of the picture that it goes over."""

    width = forms.IntegerField(min_value=1, max_value=10**6)
    height = forms.IntegerField(min_value=1, max_value=10**6)

    def clean(self) -> None:
        if not (self.errors or has_room(*self.size)):
            raise forms.ValidationError("The picture is a strip.")

    @property
    def size(self) -> tuple[int, int]:
        return NARROWEST, round(
            NARROWEST * self.cleaned_data["height"] / self.cleaned_data["width"]
        )


class PostCaptionForm(CaptionForm):
    subject = SubjectField(required=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["subject"].choices = [  # type: ignore[attr-defined]
            (subject.slug, subject.name)
            for subject in all_subjects()
            if Kind.PICTURE in subject.kinds
        ]

    def clean(self) -> None:
        texts = {name: self.cleaned_data.get(name, "") for name in ("top", "bottom")}
        for name, text in texts.items():
            if missing := missing_characters(text):
                self.add_error(name, CANNOT_DRAW % {"characters": " ".join(missing)})
        if not (self.errors or any(texts.values()) or "preview" in self.data):
            self.add_error("top", NO_WORDS)


class PhotoForm(PostCaptionForm):
    file = forms.FileField(
        label=_("Your photo"), required=False, widget=forms.FileInput({"accept": "image/*"})
    )
    mature = forms.BooleanField(label=_("For grown-ups only"), required=False)
    field_order = ["file"]
