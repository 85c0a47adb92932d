from typing import IO, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from content.models import Subject
from content.reading.models import LONGEST_TEXT
from content.subjects import all_subjects, subject_or_404
from directory.forms import TopicField
from participation.posting.drafts import LABELS, LONGEST, Draft, check_length, tidy_lines
from participation.posting.models import UploadLimits


class SubjectField(forms.ChoiceField):
    """A menu of subjects, which cleans to a Subject, or to None if it may be left out."""

    def __init__(self, *, required: bool) -> None:
        super().__init__(
            label=_("Subject"),
            required=required,
            choices=lambda: [(subject.slug, subject.name) for subject in all_subjects()],
        )

    def clean(self, value: Any) -> Subject | None:
        slug = super().clean(value)
        return subject_or_404(slug) if slug else None


class EditForm(forms.Form):
    subject = SubjectField(required=False)
    title = forms.CharField(label=LABELS["title"], max_length=LONGEST["title"])
    body = forms.CharField(
        label=LABELS["body"],
        help_text=_("The joke or quotation. With a file it is an optional caption."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )
    description = forms.CharField(
        label=LABELS["description"],
        help_text=_("What the file shows or says, for those who cannot see or hear it."),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    source = forms.CharField(
        label=LABELS["source"],
        help_text=_("If it is not your own, say whose it is."),
        required=False,
        max_length=LONGEST["source"],
    )
    mature = forms.BooleanField(label=_("For grown-ups only"), required=False)

    def clean_body(self) -> str:
        # A maxlength attribute would cut pasted text short without a word.
        body = tidy_lines(self.cleaned_data["body"])
        check_length("body", body, UploadLimits.current().text_characters)
        return body

    def draft(self, file: IO[bytes] | None = None) -> Draft:
        return Draft(file=file, **{name: self.cleaned_data[name] for name in Draft().columns})


class AddForm(EditForm):
    subject = SubjectField(required=True)
    file = forms.FileField(
        label=_("Picture, sound or video"), required=False, allow_empty_file=True
    )
    topic = TopicField()
    # The ticket of a file that was sent before the question about reposts, and the answer to it.
    held = forms.CharField(required=False)
    anyway = forms.BooleanField(required=False)

    def clean_file(self) -> Any:
        upload = self.cleaned_data["file"]
        return upload.file if upload else None


class WordsForm(forms.Form):
    words = forms.CharField(
        label=_("The words in the picture"),
        help_text=_("One caption or speech bubble to a line. Search and screen readers use them."),
        required=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def clean_words(self) -> str:
        text = tidy_lines(self.cleaned_data["words"])
        check_length("body", text, LONGEST_TEXT)
        return text
