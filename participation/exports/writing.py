"""Writing a data set for research: three tables, the items' files and a data sheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from content.models import Item, Subject
from members.models import SiteSettings
from participation.exports.items import ITEM_COLUMNS, TOPIC_COLUMNS, item_rows, topic_rows
from participation.exports.votes import VOTE_COLUMNS, VoteRow, votes_by_visitor
from tablefiles import write_table

Row = Sequence[Any]


@dataclass
class Contents:
    """What was written, counted on its way to the files."""

    item_ids: set[int] = field(default_factory=set)
    visitors: int = 0
    votes: int = 0
    days: set[str] = field(default_factory=set)

    def count_items(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self.item_ids.add(row[0])
            yield row

    def count_votes(self, by_visitor: Iterable[list[VoteRow]]) -> Iterator[Row]:
        for rows in by_visitor:
            self.visitors += 1
            self.votes += len(rows)
            self.days |= {rows[0][3], rows[-1][3]}
            yield from rows


def export(
    folder: Path,
    subject: Subject | None = None,
    *,
    with_media: bool = True,
    progress: Callable[[Iterable[list[VoteRow]]], Iterable[list[VoteRow]]] = iter,
) -> Contents:
    """The files appear in `folder` only once all are complete."""
    items = (subject.items if subject else Item.objects).all().published()
    contents = Contents()
    with TemporaryDirectory(prefix="unfinished-", dir=folder) as name:
        draft = Path(name)
        rows = item_rows(items, draft if with_media else None)
        _write(draft / "items.csv", ITEM_COLUMNS, contents.count_items(rows))
        _write(draft / "topics.csv", TOPIC_COLUMNS, topic_rows())
        by_visitor = progress(votes_by_visitor(contents.item_ids))
        _write(draft / "votes.csv", VOTE_COLUMNS, contents.count_votes(by_visitor))
        (draft / "README.md").write_text(_data_sheet(contents, subject), encoding="utf-8")
        for path in list(draft.iterdir()):
            path.rename(folder / path.name)
    return contents


def _write(path: Path, header: Sequence[str], rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_table(file, header, rows)


def _data_sheet(contents: Contents, subject: Subject | None) -> str:
    context = {
        "site": SiteSettings.current().name,
        "site_url": settings.SITE_URL,
        "today": timezone.now().date().isoformat(),
        "subject": subject,
        "contents": contents,
        "days": sorted(contents.days),
    }
    return render_to_string("exports/data_sheet.md", context)
