"""The admin's forms for importing."""

from typing import Any

from django import forms

from members.models import Member
from participation.imports.models import ImportedAuthor


class FileForm(forms.Form):
    file = forms.FileField(label="Drop a file here, or choose one")


class ReadingForm(forms.Form):
    """For a file that could not be read without them."""

    dates = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Tell from the file"),
            ("day-first", "Day first: 31/12/2024"),
            ("month-first", "Month first: 12/31/2024"),
        ],
    )
    encoding = forms.RegexField(
        r"^[\w-]+$", required=False, max_length=30, help_text="Such as cp1253"
    )


class StartForm(forms.Form):
    subject = forms.CharField(
        max_length=80,
        help_text="Choose one, or type the name of a new one.",
        widget=forms.TextInput({"list": "subjects"}),
    )
    texts = forms.BooleanField(required=False)
    public = forms.BooleanField(
        label="Publish this chat: strangers can read this site",
        error_messages={"required": "Tick this, or make the site private first."},
    )

    def __init__(self, *args: Any, other_texts: int, is_exposed: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["texts"].label = f"Also import the chat's texts as items ({other_texts:,})"
        if not other_texts:
            del self.fields["texts"]
        if not is_exposed:
            del self.fields["public"]

    def clean_subject(self) -> str:
        name = " ".join(self.cleaned_data["subject"].split())
        if not name.isprintable():
            raise forms.ValidationError("This holds a character that cannot be printed.")
        return name


class HandOverForm(forms.ModelForm):  # type: ignore[type-arg]
    account = forms.CharField(
        label="Hand over to",
        max_length=100,
        help_text="The name of the account that this author has made for themselves. It gets "
        "their posts and comments, and those of later exports. This cannot be undone.",
    )

    class Meta:
        model = ImportedAuthor
        fields = ()

    def clean_account(self) -> Member:
        others = Member.objects.named(self.cleaned_data["account"]).filter(is_active=True)
        if not (member := others.exclude(pk=self.instance.member_id).first()):
            raise forms.ValidationError("No other member has this name.")
        return member
