from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField, PasswordField
from django import forms
from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from members.emails import cancel_claim, is_taken, set_email
from members.models import EMAIL_TAKEN, NAME_TAKEN, Member
from members.names import LONGEST_NAME
from runtime.languages import language_choices
from runtime.refusals import Refusal

LONGEST_EMAIL = 254


def validate_plain_email(email: str) -> None:
    """Refuse the quoted form of an email, in which a sender could hide a message."""
    if '"' in email or not email.isprintable():
        raise forms.ValidationError(_("Please give a plain address, without quotation marks."))


def _email_field() -> forms.Field:
    field: forms.Field = EmailField(
        label=_("Mail address (optional)"),
        required=False,
        max_length=LONGEST_EMAIL,
        validators=[validate_plain_email],
        widget=forms.EmailInput({"autocomplete": "email"}),
        help_text=_(
            "It is not shown on the site. With it you can sign in and reset your password."
        ),
    )
    return field


class SignUpForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"] = _email_field()
        self.fields["username"] = forms.CharField(
            label=_("Name"),
            max_length=LONGEST_NAME,
            widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
            help_text=_("Shown with what you post. Up to %(most)d letters or digits, no spaces.")
            % {"most": LONGEST_NAME},
        )
        self.fields["password1"].help_text = _("At least 8 characters, and not easy to guess.")

    def validate_unique_email(self, value: str) -> str:
        if is_taken(value):
            raise forms.ValidationError(EMAIL_TAKEN)
        return value

    def save(self, request: HttpRequest) -> Member:
        email = self.cleaned_data.pop("email")  # allauth would store it unconfirmed.
        try:
            member: Member = super().save(request)
            set_email(request, member, email)
        except IntegrityError as error:
            # Someone, most likely this visitor's own double click, took it a moment ago.
            raise Refusal(str(NAME_TAKEN), status=409) from error
        return member


class NewAccountForm(SignUpForm):
    """Checks a new account's fields for a view that makes it. The password is typed once."""

    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["password2"]


class SignInForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=_("Name or mail address"),
            max_length=LONGEST_EMAIL,
            widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
        )

    def clean_login(self) -> str:
        """The name as stored, so that all ways to spell an account share one count of failures."""
        typed: str = self.cleaned_data["login"]
        members = Member.objects
        found = members.filter(email=typed.lower()) if "@" in typed else members.named(typed)
        return found.values_list("username", flat=True).first() or typed


class ResetForm(allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    """Hashes the password before allauth's transaction, which on SQLite would block voters."""

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            self.user.set_password(self.cleaned_data["password1"])

    def save(self) -> None:
        cancel_claim(get_adapter().request, self.user)
        self.user.save(update_fields=["password", "is_unclaimed"])


class ConfirmingForm(forms.Form):
    """Asks a member for their password again. Wrong guesses count as failed sign-ins."""

    password = PasswordField(label=_("Your password"), autocomplete="current-password")

    def __init__(self, member: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = member

    def clean_password(self) -> None:
        adapter = get_adapter()
        credentials = {"username": self.member.username, "password": self.cleaned_data["password"]}
        if adapter.authenticate(adapter.request, **credentials) != self.member:
            raise adapter.validation_error("incorrect_password")


class EmailForm(ConfirmingForm):
    email = _email_field()
    field_order = ["email", "password"]

    def clean(self) -> None:
        if not self.errors and is_taken(self.cleaned_data["email"], self.member.pk):
            self.add_error("email", EMAIL_TAKEN)


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=60)


class SiteLanguagesField(forms.MultipleChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            label=_("Languages"),
            choices=language_choices,
            widget=forms.CheckboxSelectMultiple,
            **options,
        )

    def prepare_value(self, value: Any) -> Any:
        return value or list(dict(settings.LANGUAGES))

    def clean(self, value: Any) -> list[str]:
        """All of them are stored as none, so that a language that is added later is spoken too."""
        chosen = sorted(set(super().clean(value)))
        return [] if len(chosen) == len(settings.LANGUAGES) else chosen
