from django.db import models

from content.models import Item, Kind

READ_KINDS = (Kind.PICTURE, Kind.VIDEO)
LONGEST_TEXT = 5000


class Reading(models.Model):
    """What the reader found in an item. The item's own `picture_text` may have been corrected."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="reading")
    text = models.TextField(blank=True)
    boxes = models.JSONField(
        default=list,
        help_text="Each line's left, top, right and bottom, as shares of the width and height.",
    )
    error = models.CharField(max_length=300, blank=True, help_text="Why it could not be read.")
    checked = models.BooleanField(default=False, help_text="Since then, for being a repost.")

    class Meta:
        verbose_name = "picture reading"
        indexes = [
            models.Index(
                fields=["item"], condition=models.Q(checked=False), name="reading_unchecked"
            )
        ]

    def __str__(self) -> str:
        return f"Reading of item {self.pk}"


def unread_items() -> models.QuerySet[Item]:
    """The backlog. Deleting a reading puts its item back into it."""
    shown = Item.objects.filter(kind__in=READ_KINDS).exclude(media_file="")
    return shown.filter(reading=None)


def text_boxes(item_id: int) -> list[list[float]]:
    """Where an item's words are, in reading order. Empty until it has been read."""
    return Reading.objects.filter(pk=item_id).values_list("boxes", flat=True).first() or []
