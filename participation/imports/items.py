"""Importing items, through the same checks as an upload.

An item is recorded in the transaction that adds it, so however an import ends, undoing it misses
nothing.
"""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from content.changes import announce
from content.models import Item, Kind, Subject
from directory.filing import file_items
from directory.models import FiledBy, Filing
from directory.topics import find_topic, topic_at
from participation.imports.authors import CLOSED, member_ids
from participation.imports.incoming import IncomingItem
from participation.imports.models import Import, ImportedItem, ImportedMessage, ImportType
from participation.imports.outcomes import Outcome, RowStatus
from participation.imports.subjects import find_subject, lock_subject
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
        self._check_category = cache(find_topic)
        self._texts: list[tuple[Outcome, Item]] = []

    def add(
        self, items: Sequence[IncomingItem], advance: Callable[[int], object] = bool
    ) -> list[Outcome]:
        outcomes = [Outcome(incoming) for incoming in items]
        for outcome in outcomes:
            with _refusing(outcome):
                self._take(outcome)
            if len(self._texts) >= TEXTS_IN_MEMORY:
                self._store_texts()
            advance(1)
        self._store_texts()
        _file(outcomes)
        _raise_reactions(outcomes)
        return outcomes

    def _save_subject(self) -> None:
        try:
            with transaction.atomic():
                self.subject.save()
                self.record.made_subject = True
                self.record.continue_in(self.subject)
        except IntegrityError:
            # Another import has made it since this one began.
            if not (made := find_subject(self.subject.name)):
                raise
            self.subject.pk = made.pk
            self.subject.refresh_from_db()

    def _take(self, outcome: Outcome) -> None:
        incoming = outcome.incoming
        if incoming.problem:
            raise ValueError(incoming.problem)
        if incoming.category:
            self._check_category(incoming.category)
        if incoming.is_known:
            outcome.status, outcome.item_id = RowStatus.DUPLICATE, incoming.known_item_id
        elif incoming.media:
            self._store_texts()  # Ids follow the order of the file.
            self._store_media(outcome, incoming.media)
        elif not incoming.draft.body.strip():
            raise ValueError("has no text")
        else:
            submission = prepare(incoming.draft)
            self._accept(Kind.TEXT.value)
            item = build_item(submission, self.subject, **_columns(incoming))
            item.collect_stems()
            self._texts.append((outcome, item))

    def _store_media(self, outcome: Outcome, path: Path) -> None:
        def save(item: Item) -> None:
            if not _attribute([(outcome, item)]):
                raise ValueError(CLOSED)
            item.save()
            outcome.status, outcome.item_id = RowStatus.ADDED, item.pk
            self._record([outcome])

        draft = tidy(outcome.incoming.draft, has_file=True)
        with path.open("rb") as file:
            # Converting is slow, so look for the duplicate first.
            fingerprint = draft.fingerprint(hashlib.file_digest(file, "sha256").hexdigest())
            if not self._stored([fingerprint]):
                submission = prepare(replace(draft, file=file), convert_now=True)
                self._accept(submission.kind)
                columns = _columns(outcome.incoming)
                if not post(submission, self.subject, save=save, **columns).duplicate:
                    return
        with transaction.atomic():
            lock_subject(self.subject)
            outcome.status = RowStatus.DUPLICATE
            outcome.item_id = self._stored([fingerprint]).get(fingerprint)
            self._record([outcome])

    def _store_texts(self) -> None:
        texts, self._texts = self._texts, []
        for batch in paced(texts) if texts else ():
            with transaction.atomic():
                lock_subject(self.subject)
                ids = self._stored([item.fingerprint for _, item in batch])
                unknown = [pair for pair in batch if pair[1].fingerprint not in ids]
                new: dict[str, Item] = {}
                for outcome, item in _attribute(unknown):
                    if new.setdefault(item.fingerprint, item) is item:
                        outcome.status = RowStatus.ADDED
                Item.objects.bulk_create(new.values())
                ids |= {fingerprint: item.pk for fingerprint, item in new.items()}
                for outcome, item in batch:
                    outcome.item_id = ids.get(item.fingerprint)
                    if outcome.item_id is None:
                        outcome.refuse(CLOSED)
                    elif outcome.status != RowStatus.ADDED:
                        outcome.status = RowStatus.DUPLICATE
                self._record([outcome for outcome, _ in batch])
                announce(item.pk for item in new.values())

    def _stored(self, fingerprints: list[str]) -> dict[str, int]:
        items = Item.objects.filter(subject=self.subject.pk, fingerprint__in=fingerprints)
        return dict(items.values_list("fingerprint", "pk"))

    def _accept(self, kind: str) -> None:
        if self.subject.pk is None:
            self.subject.kinds = list(dict.fromkeys([*self.subject.kinds, kind]))
            self._save_subject()
        if kind not in self.subject.kinds:
            with transaction.atomic():
                self.subject.kinds = list(dict.fromkeys([*lock_subject(self.subject).kinds, kind]))
                self.subject.save(update_fields=["kinds"])

    def _record(self, outcomes: list[Outcome]) -> None:
        """Note the new items, any new id for an old one, and the messages that they came from."""
        old = [each.item_id for each in outcomes if each.status == RowStatus.DUPLICATE]
        known = set(ImportedItem.objects.filter(item__in=old).values_list("item", "source_id"))
        rows, messages = [], []
        for outcome in outcomes:
            if not (item_id := outcome.item_id):
                continue
            source_id, added = outcome.incoming.source_id, outcome.status == RowStatus.ADDED
            common = {"origin": self.record, "item_id": item_id}
            if added or (source_id and (item_id, source_id) not in known):
                rows.append(ImportedItem(**common, source_id=source_id, added=added))
            if part := outcome.incoming.message:
                messages.append(ImportedMessage(**common, key=part.key, position=part.position))
        if rows or messages:
            self.record.continue_in(self.subject)
        ImportedItem.objects.bulk_create(rows)
        ImportedMessage.objects.bulk_create(messages, ignore_conflicts=True)


def _columns(incoming: IncomingItem) -> dict[str, Any]:
    now = timezone.now()
    # A phone in another time zone may be some hours ahead.
    created = min(incoming.posted or now, now)
    return {"source_id": incoming.source_id, "created": created, "reactions": incoming.reactions}


def _attribute(pairs: list[tuple[Outcome, Item]]) -> list[tuple[Outcome, Item]]:
    """Give the items their uploaders, and leave out those of erased or banned authors."""
    members = member_ids(outcome.incoming.author for outcome, _ in pairs)
    for outcome, item in pairs:
        item.uploader_id = members.get(author) if (author := outcome.incoming.author) else None
    return [pair for pair in pairs if pair[1].uploader_id or not pair[0].incoming.author]


def _raise_reactions(outcomes: Sequence[Outcome]) -> None:
    """A later export may count more reactions to a post than an earlier one did."""
    again = [o for o in outcomes if o.status == RowStatus.DUPLICATE and o.incoming.reactions]
    stored = dict(
        Item.objects.filter(reactions__gt=0).values_list("pk", "reactions") if again else ()
    )
    for outcome in again:
        item_id, reactions = outcome.item_id, outcome.incoming.reactions
        if item_id and reactions > stored.get(item_id, 0):
            Item.objects.filter(pk=item_id, reactions__lt=reactions).change(reactions=reactions)


def mark_reposts(outcomes: Sequence[Outcome]) -> None:
    """Duplicates are checked too, since the run that added them may have been stopped first."""
    added = {
        each.item_id: each for each in outcomes if each.item_id and each.status == RowStatus.ADDED
    }
    old = {each.item_id for each in outcomes if each.item_id and each.status == RowStatus.DUPLICATE}
    if old:
        unflagged = Item.objects.published().filter(
            imports__origin__kind=ImportType.ITEMS, imports__added=True, suspicion=None
        )
        old &= set(unflagged.values_list("pk", flat=True))
    earlier = flag_reposts({*added, *old})
    for item_id in added.keys() & earlier.keys():
        added[item_id].status, added[item_id].detail = RowStatus.REPOST, earlier[item_id]


def _file(outcomes: Sequence[Outcome]) -> None:
    """Duplicates are filed too unless they have a label, which completes an interrupted import."""
    paths = {
        each.item_id: each.incoming.category
        for each in reversed(outcomes)
        if each.item_id and each.incoming.category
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
