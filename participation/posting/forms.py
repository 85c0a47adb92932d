from typing import IO, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from content.models import Subject
from content.reading.models import LONGEST_TEXT
from content.subjects import all_subjects, subject_or_404
from directory.forms import TopicField
from participation.posting.drafts import LABELS, LONGEST, Draft, check_length, tidy_lines
from participation.posting.models import UploadLimits

# For file pickers, some of which know no type for the last few. The content decides in the end.
ACCEPTED_TYPES = ["image/*", "video/*", "audio/*", ".heic", ".avif", ".opus"]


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
        widget=forms.Textarea({"rows": 4}),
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


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class AddForm(EditForm):
    """Bind it without the files: the view takes them one at a time, each with its own result."""

    subject = SubjectField(required=True)
    title = forms.CharField(
        label=_("Title (optional)"), max_length=LONGEST["title"], required=False
    )
    file = forms.FileField(
        label=_("Pictures, sound or video"),
        required=False,
        widget=SeveralFiles({"accept": ",".join(ACCEPTED_TYPES)}),
    )
    topic = TopicField()
    # The answer to the question about reposts.
    anyway = forms.BooleanField(required=False)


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
