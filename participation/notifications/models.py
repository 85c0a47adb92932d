from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone

from members.models import Member, Session, Visitor
from runtime.configuration import Configuration

LONGEST_URL = 2000


class PushSubscription(models.Model):
    """One browser that has asked for notifications."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="push_subscriptions")
    # Signing out ends it, so that the next person on the device reads nobody's replies.
    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="+")
    endpoint = models.URLField(max_length=LONGEST_URL, unique=True)
    public_key = models.CharField(max_length=100)
    secret = models.CharField(max_length=40)
    language = models.CharField(max_length=8)
    replies = models.BooleanField()
    daily = models.BooleanField()
    reminded_on = models.DateField(null=True)
    failures = models.SmallIntegerField(default=0, help_text="Undelivered messages in a row.")

    def __str__(self) -> str:
        return f"Push subscription {self.pk}"


class LetterSubscription(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, related_name="letter_subscription")
    language = models.CharField(max_length=8)
    covered_until = models.DateTimeField(default=timezone.now, help_text="Their last letter.")

    def __str__(self) -> str:
        return f"Letters for member {self.member_id}"


class Service(models.TextChoices):
    DISCORD = "discord"
    SLACK = "slack"
    TELEGRAM = "telegram"


def language_choices() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)


class Webhook(Configuration):
    service = models.CharField(max_length=10, choices=Service, default=Service.DISCORD)
    url = models.URLField(max_length=LONGEST_URL, blank=True)
    chat_id = models.CharField("chat ID", max_length=100, blank=True, help_text="For Telegram.")
    hour = models.PositiveSmallIntegerField(
        default=20, validators=[MaxValueValidator(23)], help_text="In the site's time zone."
    )
    language = models.CharField(max_length=8, choices=language_choices, default="en")
    posted_on = models.DateField(null=True, editable=False)
    outcome = models.CharField("last outcome", max_length=200, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "webhook"

    def __str__(self) -> str:
        return "Webhook"
