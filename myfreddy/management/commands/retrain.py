from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from content.search.live import rebuild_index
from directory.training import retrain_classifier
from recommend.classify import METHODS
from runtime.commands import SiteCommand
from voting.taste.training import retrain


class Command(SiteCommand):
    help = "Rebuild the taste models, the classifier and the search index while the site serves."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--method", choices=list(METHODS), help="the classifier to train")

    def handle(self, *args: Any, method: str | None, **options: Any) -> None:
        steps: list[Callable[[], str]] = [
            retrain,
            lambda: retrain_classifier(method),
            lambda: f"Indexed {rebuild_index():,} items for search.",
        ]
        progress = self.progress(steps, "Retraining")
        for step in progress:
            progress.write(step(), file=self.stdout)
