"""Importing items, through the same checks as an upload."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from content.changes import announce
from content.models import Item, Kind, Subject
from directory.filing import file_items
from directory.models import FiledBy, Filing
from directory.topics import find_topic, topic_at
from participation.imports.entries import Entry
from participation.imports.models import Import, ImportedItem
from participation.imports.outcomes import Fate, Outcome
from participation.imports.subjects import find_subject
from participation.posting.drafts import tidy
from participation.posting.submissions import build_item, post, prepare
from participation.reposts.check import flag_reposts
from runtime.pacing import paced

TEXTS_IN_MEMORY = 2000


class ItemImport:
    """The subject and the record may be unsaved: they are saved with the first item."""

    def __init__(self, subject: Subject, record: Import) -> None:
        self.subject = subject
        self.record = record
        record.made_subject = subject.pk is None
        self._check_category = cache(find_topic)
        self._texts: list[tuple[Outcome, Item]] = []

    def add(self, entries: Sequence[Entry], advance: Callable[[], object] = bool) -> list[Outcome]:
        outcomes = [Outcome(entry) for entry in entries]
        for outcome in outcomes:
            with _refusing(outcome):
                self._take(outcome)
            if len(self._texts) >= TEXTS_IN_MEMORY:
                self._store_texts()
            advance()
        self._store_texts()
        _file(outcomes)
        return outcomes

    def _take(self, outcome: Outcome) -> None:
        entry = outcome.entry
        if entry.problem:
            raise ValueError(entry.problem)
        if entry.category:
            self._check_category(entry.category)
        if entry.media:
            self._store_texts()  # Ids follow the order of the entries.
            self._store_media(outcome, entry.media)
        elif not entry.draft.body.strip():
            raise ValueError("has no text")
        else:
            submission = prepare(entry.draft)
            self._accept(Kind.TEXT.value)
            item = build_item(submission, self.subject, source_id=entry.source_id)
            item.collect_stems()
            self._texts.append((outcome, item))

    def _store_media(self, outcome: Outcome, path: Path) -> None:
        draft = tidy(outcome.entry.draft, has_file=True)
        with path.open("rb") as file:
            # Converting is slow, so look for the duplicate first.
            fingerprint = draft.fingerprint(hashlib.file_digest(file, "sha256").hexdigest())
            outcome.item_id = self._stored([fingerprint]).get(fingerprint)
            outcome.fate = Fate.DUPLICATE if outcome.item_id else Fate.REFUSED
            if not outcome.item_id:
                submission = prepare(replace(draft, file=file), convert_now=True)
                self._accept(submission.kind)
                item, duplicate = post(submission, self.subject, source_id=outcome.entry.source_id)
                outcome.item_id = item.pk
                outcome.fate = Fate.DUPLICATE if duplicate else Fate.ADDED
        with transaction.atomic():
            self._remember([outcome])

    def _store_texts(self) -> None:
        texts, self._texts = self._texts, []
        for batch in paced(texts) if texts else ():
            with transaction.atomic():
                # Like an upload, so that two imports of one file take turns.
                Subject.objects.select_for_update(no_key=True).get(pk=self.subject.pk)
                ids = self._stored([item.fingerprint for _, item in batch])
                new: dict[str, Item] = {}
                for outcome, item in batch:
                    is_known = item.fingerprint in ids or item.fingerprint in new
                    outcome.fate = Fate.DUPLICATE if is_known else Fate.ADDED
                    if not is_known:
                        new[item.fingerprint] = item
                Item.objects.bulk_create(new.values())
                ids |= {fingerprint: item.pk for fingerprint, item in new.items()}
                for outcome, item in batch:
                    outcome.item_id = ids[item.fingerprint]
                self._remember([outcome for outcome, _ in batch])
                announce(item.pk for item in new.values())

    def _stored(self, fingerprints: list[str]) -> dict[str, int]:
        items = Item.objects.filter(subject=self.subject.pk, fingerprint__in=fingerprints)
        return dict(items.values_list("fingerprint", "pk"))

    def _accept(self, kind: str) -> None:
        if self.subject.pk is None:
            self.subject.kinds = list(dict.fromkeys([*self.subject.kinds, kind]))
            try:
                self.subject.save()
            except IntegrityError:
                # Another import has made it since this one began.
                if not (made := find_subject(self.subject.name)):
                    raise
                self.subject.pk = made.pk
                self.subject.refresh_from_db()
        if kind not in self.subject.kinds:
            with transaction.atomic():
                self.subject.refresh_from_db(
                    from_queryset=Subject.objects.select_for_update(no_key=True)
                )
                self.subject.kinds = list(dict.fromkeys([*self.subject.kinds, kind]))
                self.subject.save()

    def _remember(self, outcomes: list[Outcome]) -> None:
        """Note the new items, and any new id for an old one."""
        old = [each.item_id for each in outcomes if each.fate == Fate.DUPLICATE]
        known = set(ImportedItem.objects.filter(item__in=old).values_list("item", "source_id"))
        rows = [
            ImportedItem(
                origin=self.record,
                item_id=each.item_id,
                source_id=each.entry.source_id,
                added=each.fate == Fate.ADDED,
            )
            for each in outcomes
            if each.item_id
            and (
                each.fate == Fate.ADDED
                or (each.entry.source_id and (each.item_id, each.entry.source_id) not in known)
            )
        ]
        if rows and self.record.pk is None:
            self.record.subject = self.subject
            self.record.save()
        ImportedItem.objects.bulk_create(rows)


def mark_reposts(outcomes: Sequence[Outcome]) -> None:
    """Duplicates are checked too, since the run that added them may have been stopped first."""
    added = {each.item_id: each for each in outcomes if each.item_id and each.fate == Fate.ADDED}
    old = {each.item_id for each in outcomes if each.item_id and each.fate == Fate.DUPLICATE}
    if old:
        unflagged = Item.objects.published().filter(
            imports__origin__kind=Import.Kind.ITEMS, imports__added=True, suspicion=None
        )
        old &= set(unflagged.values_list("pk", flat=True))
    earlier = flag_reposts({*added, *old})
    for item_id in added.keys() & earlier.keys():
        added[item_id].fate, added[item_id].detail = Fate.REPOST, earlier[item_id]


def _file(outcomes: Sequence[Outcome]) -> None:
    """Duplicates are filed too unless they have a label, which completes an interrupted import."""
    paths = {
        each.item_id: each.entry.category
        for each in reversed(outcomes)
        if each.item_id and each.entry.category
    }
    if paths:
        labels = Filing.objects.filter(filed_by__gte=FiledBy.IMPORT, item__gte=min(paths))
        unlabelled = sorted(paths.keys() - set(labels.values_list("item", flat=True)))
        topic = cache(topic_at)
        file_items({item_id: topic(paths[item_id]).pk for item_id in unlabelled})


@contextmanager
def _refusing(outcome: Outcome) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        outcome.refuse(" ".join(error.messages))
    except (ValueError, OSError) as error:
        outcome.refuse(str(error))
