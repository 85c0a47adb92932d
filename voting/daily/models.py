from django.db import models
from django.dispatch import receiver

from content.models import Item
from content.redirects import pre_redirect
from members.models import Visitor
from runtime.reversing import url

ROUNDS = 5


class Edition(models.Model):
    """One day's five items in one language."""

    day = models.DateField(help_text="In the site's time zone.")
    language = models.CharField(max_length=8)

    class Meta:
        constraints = [models.UniqueConstraint("day", "language", name="one_edition_a_day")]

    def __str__(self) -> str:
        return f"{self.day} ({self.language})"

    def get_absolute_url(self) -> str:
        return url("daily:edition", self.pk)


class Question(models.Model):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="questions")
    position = models.PositiveSmallIntegerField(help_text="From 1.")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    freddys_guess = models.FloatField()

    class Meta:
        ordering = ("edition_id", "position")

    def __str__(self) -> str:
        return f"Question {self.position} of edition {self.edition_id}"

    def get_absolute_url(self) -> str:
        return url("daily:round", self.edition_id, self.position)


class Answer(models.Model):
    """It outlasts the vote, so withdrawing that brings no second try."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="+", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="answers")
    value = models.SmallIntegerField(null=True, help_text="The vote to cast with the guess.")
    guess = models.FloatField(null=True)
    was_known = models.BooleanField(
        default=False, help_text="They had posted it or voted on it, and so seen its average."
    )
    average = models.FloatField(null=True, help_text="Of the others' votes, once there is a crowd.")
    crowd_size = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint("visitor", "question", name="one_daily_answer")]

    def __str__(self) -> str:
        return f"Answer to question {self.question_id}"


class Completion(models.Model):
    """A visitor has played an edition to its end."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="+", db_index=False)
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="completions")

    class Meta:
        constraints = [models.UniqueConstraint("visitor", "edition", name="one_daily_completion")]

    def __str__(self) -> str:
        return f"Completion of edition {self.edition_id}"


@receiver(pre_redirect)
def follow_merge(instance: Item, **signal: object) -> None:
    """A question whose item is deleted after a merge goes on showing the kept item."""
    Question.objects.filter(item=instance).update(item=instance.merged_into_id)
