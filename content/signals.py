"""Tells every process when an item or a subject is deleted."""

from typing import Any

from content.changes import SUBJECTS, announce
from runtime import revisions


def announce_item(instance: Any, **signal: Any) -> None:
    announce([instance.pk])


def announce_subject(**signal: Any) -> None:
    revisions.advance(SUBJECTS)
