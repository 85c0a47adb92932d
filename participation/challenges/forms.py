from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from content.models import Item
from members.models import Member
from members.names import LONGEST_NAME
from participation.challenges.models import FEWEST_ITEMS, MOST_ITEMS


class NameForm(forms.Form):
    """A member goes by their account's name, and is not asked."""

    name = forms.RegexField(
        r"\w",
        label=_("Your name"),
        max_length=LONGEST_NAME,
        strip=True,
        error_messages={"invalid": _("A name needs a letter or a digit.")},
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )

    def __init__(self, member: Member | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.member = member
        if member:
            del self.fields["name"]

    @property
    def given_name(self) -> str:
        if self.member:
            return self.member.username
        # Marks that turn the text round could hide the word "guest" beside it.
        return "".join(filter(str.isprintable, " ".join(self.cleaned_data["name"].split())))


class ChallengeForm(NameForm):
    votes = forms.TypedMultipleChoiceField(
        coerce=lambda choice: tuple(map(int, choice.split(":"))),
        required=False,
        error_messages={
            "invalid_choice": _("One of those votes or items has changed. Please check the list.")
        },
    )

    def __init__(
        self, votes: dict[Item, int], member: Member | None, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(member, *args, **kwargs)
        # A choice includes the vote, so that only what the page showed can be shared.
        self.choice_of = {item: f"{item.pk}:{value}" for item, value in votes.items()}
        choices = [(choice, choice) for choice in self.choice_of.values()]
        self.fields["votes"].choices = choices  # type: ignore[attr-defined]

    def clean_votes(self) -> list[tuple[int, int]]:
        votes = list(set(self.cleaned_data["votes"]))
        if not FEWEST_ITEMS <= len(votes) <= MOST_ITEMS:
            message = _("Choose from %(fewest)d to %(most)d votes. You chose %(count)d.")
            counts = {"fewest": FEWEST_ITEMS, "most": MOST_ITEMS, "count": len(votes)}
            raise forms.ValidationError(message % counts)
        return votes
