"""Trained predictors, from the worker through the database to every process."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from io import BytesIO
from typing import TypeVar, cast
from zipfile import BadZipFile

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from recommend.taste import Items, Predictor, TasteModel, Votes
from runtime import revisions
from runtime.local_caches import LocalCache
from runtime.pacing import delete_paced
from runtime.parts import cut, write_parts
from voting.taste.models import ModelPart, Training

# Raise it when a built-in predictor's arrays change, and sites retrain by themselves.
FORMAT = 2
ABANDONED_AFTER = timedelta(hours=6)
REVISION = "taste"

P = TypeVar("P", bound=Predictor)

logger = logging.getLogger(__name__)


def publish(training: Training, saved: Mapping[str, bytes]) -> None:
    """Write the parts, then put them all in service with one UPDATE."""
    training.format = FORMAT
    training.save()
    parts = [
        ModelPart(training=training, predictor=name, data=part)
        for name, data in saved.items()
        for part in cut(BytesIO(data))
    ]
    write_parts(parts)
    with transaction.atomic():
        # One from before the clock was set back would pass for the newest.
        from_the_future = Training.objects.filter(started__gt=timezone.now())
        from_the_future.update(started=training.started - ABANDONED_AFTER)
        Training.objects.filter(pk=training.pk).update(published=True)
        revisions.advance(REVISION)
    _delete(Training.objects.filter(published=True, started__lt=training.started))
    _delete(Training.objects.filter(published=False, started__lt=timezone.now() - ABANDONED_AFTER))


def _delete(trainings: QuerySet[Training]) -> None:
    ids = list(trainings.values_list("pk", flat=True))
    delete_paced(ModelPart.objects.filter(training__in=ids), first=1)
    Training.objects.filter(pk__in=ids).delete()


def _in_service() -> QuerySet[Training]:
    return Training.objects.filter(published=True, format=FORMAT).order_by("-started")[:1]


def training_in_service() -> Training | None:
    return _in_service().first()


@dataclass
class _Loaded:
    """The predictors that this process has needed. None stands for one that is not trained."""

    version: int
    predictors: dict[type[Predictor], Predictor | None] = field(default_factory=dict)


def _read(kind: type[Predictor]) -> Predictor | None:
    # One statement, so that it cannot straddle a switch and the clearing up after it.
    parts = ModelPart.objects.filter(training__in=_in_service(), predictor=kind.name)
    data = b"".join(parts.order_by("pk").values_list("data", flat=True))
    try:
        return kind.from_bytes(data) if data else None
    except (BadZipFile, EOFError, ValueError) as error:
        logger.warning("The saved %s is damaged and will be trained again: %s", kind.name, error)
        Training.objects.filter(published=True).update(recipe="")
        return None


def _load(previous: _Loaded | None) -> _Loaded:
    training = training_in_service()
    kinds = list(previous.predictors) if previous else [TasteModel]
    loaded = _Loaded(training.pk if training else 0, {kind: _read(kind) for kind in kinds})
    if loaded.predictors[TasteModel] is None:
        # Untrained, it still goes by each item's tally and the visitor's own votes.
        loaded.predictors[TasteModel] = untrained = TasteModel()
        untrained.fit(Items.of([]), Votes.of([], [], []))
    return loaded


_loaded = LocalCache(_load, follows=REVISION, preload=True)


def published(kind: type[P]) -> P | None:
    predictors = _loaded.get().predictors
    if kind not in predictors:
        predictors[kind] = _read(kind)
    return cast("P | None", predictors[kind])


def taste_model() -> TasteModel:
    return cast("TasteModel", published(TasteModel))


def model_version() -> int:
    return _loaded.get().version


def versioned_taste_model() -> tuple[int, TasteModel]:
    """For what is stored under a version: between two calls, a new training may be published."""
    loaded = _loaded.get()
    return loaded.version, cast("TasteModel", loaded.predictors[TasteModel])
