from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from directory.link_urls import LONGEST_URL
from directory.models import Link
from runtime.configuration import Configuration


class CrawlSettings(Configuration):
    enabled = models.BooleanField(
        "let the worker crawl",
        default=False,
        help_text="This server will then call on every listed address. Untick it to stop.",
    )
    depth = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(5)],
        help_text="How many links to follow from a listed page. The pages found are listed too.",
    )
    delay = models.FloatField(
        default=1,
        validators=[MinValueValidator(0), MaxValueValidator(120)],
        help_text="Seconds between two requests to one host.",
    )
    recheck_days = models.FloatField(
        default=30,
        validators=[MinValueValidator(0), MaxValueValidator(3650)],
        help_text="Days after which a link is checked again.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "crawl settings"

    def __str__(self) -> str:
        return "Crawl settings"


class Trouble(models.Model):
    """Why the spider's last visit to a link brought no page."""

    link = models.OneToOneField(Link, models.CASCADE, primary_key=True)
    reason = models.CharField(max_length=100)

    class Meta:
        verbose_name = "unread link"

    def __str__(self) -> str:
        return self.reason


class Find(models.Model):
    """A URL that the spider found on a page. It becomes a link once it has been read."""

    key = models.BigIntegerField(unique=True, help_text="As a link's.")
    url = models.URLField(max_length=LONGEST_URL)
    depth = models.PositiveSmallIntegerField(help_text="Steps from a link that a person listed.")
    visited = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["visited", "depth"])]

    def __str__(self) -> str:
        return self.url
