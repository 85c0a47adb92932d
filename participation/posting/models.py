from dataclasses import fields

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from content.media.limits import Limits
from members.models import Member
from runtime.configuration import Configuration

# No setting lifts this, and it is the only limit on the length of imported text.
LONGEST_TEXT = 1_000_000


def _limit(default: int, help_text: str = "") -> "models.PositiveIntegerField[int, int]":
    validators = [MinValueValidator(1), MaxValueValidator(LONGEST_TEXT)]
    return models.PositiveIntegerField(default=default, help_text=help_text, validators=validators)


class UploadLimits(Configuration):
    uploads_per_day = _limit(200, "For each member. Moderators have no such limit.")
    text_characters = _limit(20_000)
    picture_megabytes = _limit(Limits.picture_megabytes)
    picture_megapixels = _limit(
        Limits.picture_megapixels, "A camera's JPEG may have 3.5 times as many."
    )
    animation_frames = _limit(Limits.animation_frames)
    animation_megapixels = _limit(Limits.animation_megapixels, "Of all its frames together.")
    sound_megabytes = _limit(Limits.sound_megabytes)
    sound_minutes = _limit(Limits.sound_minutes)
    video_megabytes = _limit(Limits.video_megabytes)
    video_megapixels = _limit(Limits.video_megapixels, "Of one frame. 8K has 33.")
    video_minutes = _limit(Limits.video_minutes)

    class Meta:
        verbose_name = verbose_name_plural = "upload limits"

    def __str__(self) -> str:
        return "Upload limits"

    @property
    def for_media(self) -> Limits:
        return Limits(**{field.name: getattr(self, field.name) for field in fields(Limits)})

    @property
    def largest_megabytes(self) -> int:
        return max(self.picture_megabytes, self.sound_megabytes, self.video_megabytes)


class HeldUpload(models.Model):
    """Says whose a held file is, so that it is erased with them."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
