from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from content.models import Item
from members.models import Visitor
from recommend.taste import Curious, TasteModel
from recommend.taste.naive_bayes import MATURITY
from recommend.taste.neighbours import COMMON, COMPARED, NEAREST
from runtime.configuration import Configuration
from voting.taste.methods import collection_choices, predictor_choices, strategy_choices

# Freddy takes the point when his guess is this near.
NEAR = 1


def _number(default: int, most: int, help_text: str) -> "models.IntegerField[int, int]":
    validators = [MinValueValidator(1), MaxValueValidator(most)]
    return models.IntegerField(default=default, validators=validators, help_text=help_text)


class TasteSettings(Configuration):
    predictor = models.CharField(
        max_length=50,
        choices=predictor_choices,
        default=TasteModel.name,
        help_text="Behind the game and the API. `myfreddy evaluate` compares them on your votes.",
    )
    strategy = models.CharField(
        max_length=50,
        choices=strategy_choices,
        default=Curious.name,
        help_text="Chooses each visitor's next item.",
    )
    collection_method = models.CharField(
        max_length=50,
        choices=collection_choices,
        default=TasteModel.name,
        help_text="Behind “Others you might like”.",
    )
    collection_size = _number(60, 200, "t: the most items in a collection.")
    vote_limit = _number(7, 10, "Vl: probably-liked takes the first item predicted this high.")
    check_limit = _number(10, 100, "Cl: after this many items it takes the best so far.")
    maturity = _number(MATURITY, 500, "Naive Bayes holds this many of a visitor's votes.")
    visitors_compared = _number(COMPARED, 2000, "x: how many of the most active visitors.")
    common_items = _number(COMMON, 500, "Δ: the most items on which two visitors are compared.")
    neighbours = _number(NEAREST, 100, "z: how many of the nearest visitors are asked.")

    class Meta:
        verbose_name = verbose_name_plural = "taste settings"

    def __str__(self) -> str:
        return "Taste settings"


class Training(models.Model):
    """One run of `retrain`. The newest that is `published` is in service."""

    started = models.DateTimeField(default=timezone.now)
    published = models.BooleanField(default=False)
    format = models.SmallIntegerField()
    seconds = models.FloatField()
    size = models.BigIntegerField(help_text="The site's votes and items when it started.")
    recipe = models.TextField(help_text="The methods and their settings.")
    state = models.TextField(help_text="Differs once any vote or item has changed.")

    def __str__(self) -> str:
        return f"Training {self.pk}"


class ModelPart(models.Model):
    """A slice of a saved predictor, small enough to be written without holding up voters."""

    training = models.ForeignKey(Training, models.CASCADE, related_name="parts")
    predictor = models.CharField(max_length=50)
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of {self.predictor}"


class BayesModel(models.Model):
    """A visitor's naive Bayes `UserModel`."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, db_index=False)
    forgets = models.BooleanField()
    contents = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "forgets"], name="one_bayes")]

    def __str__(self) -> str:
        return f"Naive Bayes for visitor {self.visitor_id}"


class Guess(models.Model):
    """One round of the game."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="guesses", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    value = models.SmallIntegerField(help_text="The vote.")
    guess = models.SmallIntegerField()
    sealed = models.JSONField(help_text="What each method predicted before the vote.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "item"], name="one_guess")]

    def __str__(self) -> str:
        return f"Guessed {self.guess} for a {self.value}"

    @property
    def is_near(self) -> bool:
        return abs(self.guess - self.value) <= NEAR
