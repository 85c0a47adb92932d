"""Reads remarks from tables, and says what is wrong with an entry and where."""

import base64
import hashlib
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from agent.blanks import BLANK, LINK
from agent.conditions import CONDITIONS, Condition
from agent.memory import KEY_LENGTH
from tablefiles import Column, TableError, open_table

BUILT_IN = sorted((Path(__file__).parent / "remarks").glob("*.tsv"))
COLUMNS = [
    Column("language", required=True),
    Column("condition", required=True),
    Column("face", required=True),
    Column("text", "remark", required=True),
]
LONGEST_TEXT = 160


@dataclass(frozen=True)
class Remark:
    # Follows from the text, so that visitors' cookies survive an edit of the tables.
    key: str
    condition: Condition
    face: str
    text: str


@dataclass
class Repertoire:
    """One language's remarks."""

    by_condition: dict[str, list[Remark]] = field(default_factory=dict)
    by_key: dict[str, Remark] = field(default_factory=dict)

    def add(self, condition: Condition, face: str, text: str) -> None:
        key = base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest())[:KEY_LENGTH]
        remark = Remark(key.decode(), condition, face, text)
        self.by_condition.setdefault(condition.name, []).append(remark)
        self.by_key[remark.key] = remark


def read_remarks(
    paths: Iterable[Path], languages: Collection[str], faces: Collection[str]
) -> tuple[dict[str, Repertoire], list[str]]:
    """The good entries by language, and a sentence for each one that was left out."""
    repertoires = {language: Repertoire() for language in languages}
    problems: list[str] = []
    for path in paths:
        try:
            with open_table(path, COLUMNS) as table:
                for line, cells in table:
                    language, condition, face = (cell.strip().lower() for cell in cells[:3])
                    text = " ".join(cells[3].split())
                    fault = (
                        _unknown("language", language, languages)
                        or _unknown("condition", condition, CONDITIONS)
                        or _unknown("face", face, faces)
                        or _fault_in(text, CONDITIONS[condition])
                    )
                    if fault:
                        table.refuse(line, fault)
                    else:
                        repertoires[language].add(CONDITIONS[condition], face, text)
            problems += [f"{path}, {row}" for row in table.bad_rows]
        except TableError as error:
            problems.append(f"{path}: {error}")
    return repertoires, problems


def _unknown(column: str, value: str, known: Collection[str]) -> str:
    if value in known:
        return ""
    hint = "".join(f" Did you mean {near!r}?" for near in get_close_matches(value[:40], known, 1))
    return f"there is no {column} {value[:40]!r}.{hint}"


def _fault_in(text: str, condition: Condition) -> str:
    if not 0 < len(text) <= LONGEST_TEXT:
        return f"the text must have 1 to {LONGEST_TEXT} characters, not {len(text)}."
    for blank in BLANK.findall(text):
        if blank not in condition.blanks:
            offered = ", ".join(f"{{{each}}}" for each in condition.blanks) or "none"
            return f"{condition.name} has no blank {{{blank}}}; it has {offered}."
    if len(LINK.findall(text)) != bool(condition.feature):
        return "a tip needs one [link in brackets], and no other remark can have one."
    if stray := re.search(r"[][{}]", LINK.sub(r"\1", BLANK.sub("", text))):
        return f"the text has a stray {stray[0]!r}."
    return ""
