"""What the database holds about someone, found by following every relation to them.

Nothing here names another app's model, so a new one is covered from the day it is added.
"""

from collections.abc import Iterator
from typing import Any

from django.core.cache import cache
from django.db.models import ForeignObjectRel, Model, QuerySet

from members.models import Visitor


def relations_to(model: type[Model]) -> list[ForeignObjectRel]:
    """The foreign keys that point at it, hidden ones and those of many-to-many tables too."""
    return [
        field
        for field in model._meta.get_fields(include_hidden=True)
        if isinstance(field, ForeignObjectRel) and not field.many_to_many
    ]


def belongings(owner: Model) -> Iterator[tuple[ForeignObjectRel, QuerySet[Any]]]:
    for relation in relations_to(type(owner)):
        yield relation, relation.field.model._base_manager.filter(**{relation.field.name: owner})


def drop_cached_results(visitor: Visitor) -> None:
    cache.delete_prefixed(visitor.cache_prefix)  # type: ignore[attr-defined]
