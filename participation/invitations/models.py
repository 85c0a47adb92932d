from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from members.models import Member


def new_key() -> str:
    """Letters and digits only, since chats take underscores and hyphens for formatting."""
    return get_random_string(22)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> Self:
        return self.filter(
            Q(inviter=None) | Q(inviter__is_active=True),
            Q(author=None) | Q(author__is_unclaimed=True, author__is_active=True),
            uses__lt=F("max_uses"),
            expires__gt=timezone.now(),
        )


class Invitation(models.Model):
    """A link with which people join. Revoking it deletes the row."""

    key = models.CharField(max_length=22, unique=True, default=new_key, editable=False)
    inviter = models.ForeignKey(
        Member,
        models.CASCADE,
        null=True,
        related_name="invitations",
        help_text="Empty if it was made on the command line.",
    )
    author = models.ForeignKey(
        Member,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="The unclaimed member whose name and posts a personal invitation hands over.",
    )
    max_uses = models.PositiveSmallIntegerField()
    uses = models.PositiveSmallIntegerField(default=0)
    expires = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("invitations:join", args=[self.key])

    @property
    def uses_left(self) -> int:
        return self.max_uses - self.uses


class Invitee(models.Model):
    """Who invited whom. It outlasts the invitation."""

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    inviter = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="invitees")
    joined = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "invited member"

    def __str__(self) -> str:
        return f"Invited member {self.member_id}"
