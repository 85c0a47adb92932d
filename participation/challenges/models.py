from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from members.models import Visitor
from members.names import LONGEST_NAME
from members.research import FORGOTTEN
from runtime.reversing import url

FEWEST_ITEMS, MOST_ITEMS = 5, 10


def new_key() -> str:
    """Letters and digits only, since chats take underscores and hyphens for formatting."""
    return get_random_string(22)


def _is_shut_out(path: str) -> models.Q:
    """Whether the visitor at `path` is banned, or is being erased."""
    banned = models.Q(**{f"{path}__member__is_active": False})
    return banned | models.Q(**{f"{path}__key__startswith": FORGOTTEN})


class Signed(models.Model):
    """The name is kept as it was given, so that signing in later reveals no account."""

    name = models.CharField(max_length=LONGEST_NAME)
    is_guest = models.BooleanField(help_text="The name was typed, and is not a member's.")

    class Meta:
        abstract = True

    @property
    def full_name(self) -> str:
        return _("%(name)s (guest)") % {"name": self.name} if self.is_guest else self.name


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def open(self) -> Self:
        return self.exclude(_is_shut_out("maker"))


class Challenge(Signed):
    """Revoking it deletes the row, and its replies."""

    key = models.CharField(max_length=22, unique=True, default=new_key, editable=False)
    maker = models.ForeignKey(Visitor, models.CASCADE, related_name="+")
    votes = models.JSONField(help_text="[item id, vote] for each round, as the maker chose them.")
    created = models.DateTimeField(default=timezone.now)

    objects = ChallengeQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return url("challenges:challenge", self.key)


class ReplyQuerySet(models.QuerySet["Reply"]):
    def shown(self) -> Self:
        """What makers may see. A reply is their own if they gave it before signing in."""
        finished = self.filter(finished__isnull=False, is_withdrawn=False)
        return finished.exclude(_is_shut_out("friend")).exclude(friend=models.F("challenge__maker"))


class Reply(Signed):
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="replies")
    friend = models.ForeignKey(Visitor, models.CASCADE, related_name="+", db_index=False)
    # Keyed by the round's position. Their own items have a guess and no vote.
    votes = models.JSONField(default=dict)
    guesses = models.JSONField(default=dict)
    finished = models.DateTimeField(null=True)
    is_withdrawn = models.BooleanField(
        default=False, help_text="It is emptied but kept, since they have seen the answers."
    )

    objects = ReplyQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("friend", "challenge", name="one_reply_per_friend")]

    def __str__(self) -> str:
        return f"Reply {self.pk}"

    def get_absolute_url(self) -> str:
        return url("challenges:reply", self.pk)
