import re
from contextlib import chdir
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.utils.translation import to_locale

from runtime.templating.extraction import templates_as_python

# Folders with Python or text files that no visitor reads.
IGNORED = ["artwork", "benchmarks", "dist", "docs", "static", "tests"]


class Command(BaseCommand):
    help = "Bring each language's .po file up to date with the source, and compile it."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        root = settings.PACKAGE.parent
        if not (root / "pyproject.toml").is_file():
            raise CommandError("Translating needs a checkout of the source.")
        languages = [
            to_locale(code) for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE
        ]
        with chdir(root), templates_as_python():
            call_command(
                "makemessages",
                locale=languages,
                extensions=["py"],
                ignore_patterns=IGNORED,
                add_location="file",
                no_obsolete=True,
                no_wrap=True,
            )
            for path in settings.PACKAGE.glob("locale/*/LC_MESSAGES/django.po"):
                # A message's location is its template, not the Python that stood in for it.
                text = re.sub(r"( templates/\S+)\.py\b", r"\1", path.read_text("utf-8"))
                path.write_text(text, "utf-8")
            call_command("compilemessages", locale=languages, ignore_patterns=[".*"])
