from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from members.forms import NewAccountForm
from members.models import Member
from members.names import validate_name
from participation.invitations.inviting import DEFAULT_DAYS, DEFAULT_USES, MOST_DAYS, MOST_USES


class InvitationForm(forms.Form):
    uses = forms.IntegerField(
        label=_("How many people"), min_value=1, max_value=MOST_USES, initial=DEFAULT_USES
    )
    days = forms.IntegerField(
        label=_("For how many days"), min_value=1, max_value=MOST_DAYS, initial=DEFAULT_DAYS
    )


class JoinForm(NewAccountForm):
    """The author of imported posts is offered their name, and only has to type a password."""

    def __init__(self, author: Member | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.author = author
        if author:
            self.initial["username"] = author.username
            # Without these the button fits on a small phone. They can give an email later.
            self.fields["username"].help_text = ""
            self.fields["email"].widget = forms.HiddenInput()
            if not self.is_bound:
                self.fields["password1"].widget.attrs["autofocus"] = True

    def clean_username(self) -> Any:
        name = self.cleaned_data["username"]
        if self.author and self.author in Member.objects.named(name):
            validate_name(name)
            return name
        return super().clean_username()
