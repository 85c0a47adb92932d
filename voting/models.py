from datetime import UTC, datetime

from django.db import models

from content.models import Item
from members.models import FULL_WEIGHT, Visitor

VALUES = range(1, 11)


class Vote(models.Model):
    """Written only by `ballot`, `amending` and `bulk`, which keep the items' tallies in step."""

    visitor = models.ForeignKey(Visitor, models.PROTECT, related_name="votes", db_index=False)
    item = models.ForeignKey(Item, models.PROTECT, related_name="votes", db_index=False)
    value = models.SmallIntegerField()
    time = models.FloatField(help_text="Seconds since 1970")
    revision = models.BigIntegerField(help_text="The visitor's, when this vote last changed.")
    weight = models.SmallIntegerField(db_default=FULL_WEIGHT, help_text="In thousandths.")
    share = models.SmallIntegerField(
        db_default=FULL_WEIGHT, help_text="Its part of what its network's newcomers have."
    )
    network = models.BigIntegerField(null=True, help_text="A keyed hash; empty if imported.")
    void = models.BooleanField(db_default=False, help_text="It counts only for their own taste.")
    # No foreign key, which would make every deletion of an item look through the votes.
    origin = models.BigIntegerField(null=True, help_text="The merged item that it was cast on.")
    # What the latest change replaced, for Undo.
    earlier_value = models.SmallIntegerField(null=True)
    earlier_time = models.FloatField(null=True)

    class Meta:
        constraints = [
            # As expressions it is an index of its own, which `restore` can build after the rows.
            models.UniqueConstraint("visitor", "item", name="one_vote_per_item"),
            models.CheckConstraint(condition=models.Q(value__range=(1, 10)), name="one_to_ten"),
        ]
        indexes = [
            models.Index(fields=["visitor", "revision"], name="vote_news"),
            models.Index(fields=["item", "network"], name="vote_crowd"),
            models.Index(
                fields=["origin", "visitor"],
                condition=models.Q(origin__isnull=False),
                name="vote_origin",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.value} for item {self.item_id}"

    @property
    def cast_at(self) -> datetime:
        return datetime.fromtimestamp(self.time, UTC)
