from django.db import models

from content.models import Item
from members.models import Visitor


class Favourite(models.Model):
    """It stays on an item that is merged into another, so that the merge can be undone."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, db_index=False)
    item = models.ForeignKey(Item, models.CASCADE)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "item"], name="favourite_once")]

    def __str__(self) -> str:
        return f"Item {self.item_id}, saved by visitor {self.visitor_id}"
