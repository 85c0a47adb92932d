import secrets
import time

from django.db import models
from django.dispatch import receiver

from content.models import Item
from content.redirects import pre_redirect
from members.models import Visitor
from runtime.reversing import url

FEWEST_PLAYERS, MOST_PLAYERS = 2, 20
LONGEST_NAME, LONGEST_CAPTION = 20, 100


def new_poll_key() -> str:
    return secrets.token_urlsafe(16)


class Party(models.Model):
    """Whoever changes a party or anything in it locks this row first (`room.locked`)."""

    code = models.CharField(max_length=6, unique=True)
    poll_key = models.CharField(
        max_length=22, unique=True, default=new_poll_key, help_text="Opens only the counters."
    )
    language = models.CharField(max_length=10, help_text="Of the captions that Freddy enters.")
    subject_ids = models.JSONField(default=list)
    length = models.SmallIntegerField(default=10, help_text="The rounds in a game.")
    patience = models.SmallIntegerField(default=1, help_text="It multiplies every time limit.")
    with_captions = models.BooleanField(default=True)

    game = models.IntegerField(default=1, help_text="Grows when they play again.")
    is_over = models.BooleanField(default=False)
    deadline = models.FloatField(null=True, help_text="Seconds since 1970. None while paused.")
    awaited = models.SmallIntegerField(default=0, help_text="How many have yet to answer.")
    revision = models.IntegerField(default=0, help_text="Grows with every change.")
    step = models.IntegerField(default=0, help_text="Grows when every phone must be redrawn.")
    changed_at = models.FloatField(default=time.time)

    class Meta:
        verbose_name_plural = "parties"

    def __str__(self) -> str:
        return f"Party {self.pk}"

    def get_absolute_url(self) -> str:
        return url("party:room", self.code)


class Guest(models.Model):
    """Someone at a party. A host without a name shows the big screen, and does not play."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="guests", db_index=False)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    face = models.CharField(max_length=20, blank=True, help_text="One of Freddy's.")
    is_host = models.BooleanField(default=False)
    is_away = models.BooleanField(default=False, help_text="They missed a turn, so nobody waits.")
    is_removed = models.BooleanField(default=False)
    points = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["party", "visitor"], name="one_party_guest")]

    def __str__(self) -> str:
        return self.name


class RoundKind(models.TextChoices):
    VOTE = "vote"
    # A vote in which the others also guess how one player voted.
    SPOTLIGHT = "spotlight"
    CAPTION = "caption"


class Phase(models.TextChoices):
    VOTING = "voting"
    WRITING = "writing"
    PICKING = "picking"
    REVEALED = "revealed"


class Round(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="rounds", db_index=False)
    game = models.IntegerField()
    number = models.SmallIntegerField()
    kind = models.CharField(max_length=10, choices=RoundKind)
    phase = models.CharField(max_length=10, choices=Phase)
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    spotlight = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["party", "game", "number"], name="one_party_round")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Caption(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="captions", db_index=False)
    visitor = models.ForeignKey(
        Visitor, models.CASCADE, null=True, related_name="+", help_text="None for Freddy's."
    )
    text = models.CharField(max_length=LONGEST_CAPTION)
    number = models.SmallIntegerField(
        default=0, help_text="Its place once shuffled. Ids would tell who wrote first."
    )
    has_won = models.BooleanField(default=False)
    posted = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "visitor"], name="one_party_caption")
        ]

    def __str__(self) -> str:
        return self.text


class Answer(models.Model):
    """What a player did in a round. The party sees only these, never the site's own votes."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="answers", db_index=False)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="+")
    value = models.SmallIntegerField(null=True)
    guess = models.SmallIntegerField(null=True, help_text="Of the vote in the spotlight.")
    pick = models.SmallIntegerField(null=True, help_text="The number of their favourite caption.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "visitor"], name="one_party_answer")
        ]

    def __str__(self) -> str:
        return f"Answer {self.pk}"


@receiver(pre_redirect)
def follow_merge(instance: Item, **signal: object) -> None:
    """A round whose item is deleted after a merge goes on showing the kept item."""
    Round.objects.filter(item=instance).update(item=instance.merged_into_id)
