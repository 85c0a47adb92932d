import os
from collections.abc import Iterable
from typing import Any, TypeVar

from django.core.management import BaseCommand
from tqdm import tqdm

T = TypeVar("T")


class SiteCommand(BaseCommand):
    """A command for operators. It starts without Django's checks, which `serve` runs."""

    # Whether visitors get the processor first.
    gives_way = True
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version", "--settings", "--pythonpath", "--no-color", "--force-color", "--verbosity",
    }  # fmt: skip

    def progress(self, steps: Iterable[T], label: str, total: int | None = None) -> "tqdm[T]":
        """Shows a bar on a terminal, and nothing in a log."""
        return tqdm(steps, desc=label, total=total, disable=None, leave=False)

    def run_from_argv(self, argv: Any) -> None:
        if self.gives_way and hasattr(os, "nice"):
            os.nice(10)
        super().run_from_argv(argv)
