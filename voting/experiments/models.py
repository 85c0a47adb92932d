from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse

from content.models import Item
from members.models import Visitor
from voting.taste.methods import strategy_choices

# Revisions
EXPERIMENTS = "experiments"


class Experiment(models.Model):
    """Drafted, then started, then stopped. Only `voting.experiments.running` moves it on."""

    name = models.CharField(max_length=100)
    question = models.TextField(blank=True, help_text="What you hope to learn.")
    running = models.BooleanField(default=False, editable=False)
    started = models.DateTimeField(null=True, editable=False)
    stopped = models.DateTimeField(null=True, editable=False)
    results = models.JSONField(default=dict, editable=False, help_text="Left by the worker.")
    measured = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ("-id",)
        constraints = [
            models.UniqueConstraint(
                fields=["running"], condition=models.Q(running=True), name="one_experiment_runs"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("experiments:dashboard", args=[self.pk])


class Arm(models.Model):
    """The others are compared with an experiment's first arm."""

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="arms")
    strategy = models.CharField(max_length=50, choices=strategy_choices)
    share = models.SmallIntegerField(
        default=1,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text="Shares of 9 and 1 send nine visitors in ten to the first arm.",
    )

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.strategy


class Observation(models.Model):
    """A vote as it was cast in an experiment, and what had been predicted for it."""

    # There may be millions, so the worker deletes them after their arm, a few at a time.
    arm = models.ForeignKey(Arm, models.DO_NOTHING, db_constraint=False, db_index=False)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="+")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    value = models.SmallIntegerField()
    expected = models.FloatField()
    time = models.FloatField(help_text="Seconds since 1970")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["arm", "visitor", "item"], name="one_observation")
        ]

    def __str__(self) -> str:
        return f"{self.value} where {self.expected:.1f} was expected"
