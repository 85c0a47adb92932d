from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from directory.evaluation import evaluate_classifiers
from recommend.classify import METHODS
from runtime.commands import SiteCommand
from voting.taste.evaluation import evaluate_taste
from voting.taste.methods import predictors, strategies


class Command(SiteCommand):
    help = "Compare the predictors, strategies and classifiers on this site's own data."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--method",
            action="append",
            choices=[*predictors(), *strategies(), *METHODS],
            metavar="NAME",
            help="measure only this one, or several if repeated: %(choices)s",
        )

    def handle(self, *args: Any, method: list[str] | None, **options: Any) -> None:
        names = method or [*predictors(), *strategies(), *METHODS]
        classifiers = [name for name in names if name in METHODS]
        if len(classifiers) < len(names):
            self._print(evaluate_taste(names))
        if classifiers:
            self._print(evaluate_classifiers(classifiers))

    def _print(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.stdout.write(line)
            self.stdout.flush()
