"""One import of items from start to end, for the command and for the admin's job."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from content.models import Subject
from members.models import Access, SiteSettings
from participation.imports.authors import existing_member
from participation.imports.comments import add_comments
from participation.imports.incoming import Contents
from participation.imports.items import ItemImport, mark_reposts
from participation.imports.models import Import
from participation.imports.outcomes import Outcome, RowStatus
from participation.posting.reading import can_read, read_now


@dataclass(frozen=True)
class Result:
    outcomes: list[Outcome]
    notes: list[str]
    summary: str

    @property
    def refusals(self) -> list[str]:
        return [str(each.detail) for each in self.outcomes if each.status == RowStatus.REFUSED]


def would_expose(contents: Contents) -> bool:
    """Whether strangers could read a chat, which takes the operator's word."""
    return contents.is_chat and SiteSettings.current().access != Access.PRIVATE


def steps_in(contents: Contents) -> int:
    return len(contents.items) + len(contents.comments)


def run_import(
    contents: Contents,
    subject: Subject,
    record: Import,
    advance: Callable[[int], object] = bool,
    *,
    wait_for_words: bool = False,
) -> Result:
    """The words in pictures tell reposts better, but take long to read."""
    notes = contents.notes + notes_on_uploaders(contents)
    kinds = set(subject.kinds)
    outcomes = ItemImport(subject, record).add(contents.items, advance)
    comments = add_comments(contents.comments, subject, record, advance)
    pictures = [each.item_id for each in outcomes if each.item_id and each.incoming.media]
    if wait_for_words:
        read_now(pictures)
    elif pictures and can_read():
        notes.append("The worker reads the words in the pictures, and then checks reposts again.")
    mark_reposts(outcomes)

    if kinds and (more := set(subject.kinds) - kinds):
        notes.append(f"{subject} now also accepts: {', '.join(sorted(more))}.")
    if not contents.is_chat and (shared := _shared_ids(outcomes)):
        notes.append(
            f"Votes cannot be imported for ids that several items share: {shared[0]!r}"
            + (f" and {len(shared) - 1:,} more." if shared[1:] else ".")
        )
    count = Counter(each.status for each in outcomes)
    summary = (
        f"Items in {subject}{f' (/s/{subject.slug}/)' if subject.pk else ''}: "
        f"{count[RowStatus.ADDED] + count[RowStatus.REPOST]:,} added "
        f"({count[RowStatus.REPOST]:,} of them flagged as reposts), "
        f"{count[RowStatus.DUPLICATE]:,} there already, {count[RowStatus.REFUSED]:,} refused."
    )
    return Result(outcomes, notes, summary + f" Comments: {comments:,} added." * contents.is_chat)


def notes_on_uploaders(contents: Contents) -> list[str]:
    members = map(existing_member, {item.author for item in contents.items if item.author})
    names = sorted(member.username for member in members if member and not member.is_unclaimed)
    return [f"Uploaders who are members already: {', '.join(names)}."] if names else []


def _shared_ids(outcomes: list[Outcome]) -> list[str]:
    pairs = {(each.incoming.source_id, each.item_id) for each in outcomes if each.item_id}
    uses = Counter(source_id for source_id, _ in pairs if source_id)
    return sorted(source_id for source_id, count in uses.items() if count > 1)
