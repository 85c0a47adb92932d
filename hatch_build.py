"""Compiles the translations without gettext, and packs the templates and static files."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root).glob("myfreddy/locale/*/LC_MESSAGES/*.po"):
            polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))
        if version != "editable":
            for folder in ("static", "templates"):
                build_data["force_include"][folder] = f"myfreddy/{folder}"
