"""Items and links as the classifier sees them: numbered texts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from content.models import TEXT_FIELDS, Status
from directory.models import FiledBy, Filing, Link, LinkStatus, Review, Topic, item_text, link_text
from recommend.classify import ROOT
from recommend.classify.seeds import seed_texts
from runtime.batches import in_batches

CHUNK = 5000


class Text(NamedTuple):
    number: int
    topic_id: int
    text: str


@dataclass(frozen=True)
class DocumentKind:
    name: str
    model: type[Filing] | type[Link]
    parity: int
    public: Q
    text_fields: tuple[str, ...]
    join: Callable[..., str]

    def documents(self) -> QuerySet[Any]:
        return self.model.objects.filter(self.public)

    def labelled(self) -> QuerySet[Any]:
        """What the classifier learns from. A changed page may no longer be about its topic."""
        trusted = self.documents().filter(filed_by__gte=FiledBy.IMPORT, topic__isnull=False)
        return trusted.exclude(review=Review.CHANGED)

    def unlabelled(self) -> QuerySet[Any]:
        return self.documents().filter(filed_by__lte=FiledBy.MACHINE)

    def chunks(self, documents: QuerySet[Any]) -> Iterator[list[Text]]:
        """Each is a query of its own, so no transaction stays open and the rows may be changed."""
        rows = documents.values_list("pk", "topic", *self.text_fields)
        for chunk in in_batches(rows, CHUNK, "pk", itemgetter(0)):
            yield [
                Text(2 * pk + self.parity, topic_id or ROOT, self.join(*parts))
                for pk, topic_id, *parts in chunk
            ]


ITEMS = DocumentKind(
    "item",
    Filing,
    0,
    Q(item__status=Status.PUBLISHED),
    tuple(f"item__{name}" for name in TEXT_FIELDS),
    item_text,
)
LINKS = DocumentKind(
    "link",
    Link,
    1,
    Q(status=LinkStatus.LISTED),
    ("title", "description", "url", "page_text"),
    link_text,
)
KINDS = (ITEMS, LINKS)


def kind_of(document: Filing | Link) -> DocumentKind:
    return LINKS if isinstance(document, Link) else ITEMS


def number_of(document: Filing | Link) -> int:
    """One series for both kinds: items are even and links odd."""
    return 2 * int(document.pk) + kind_of(document).parity


def labelled_texts() -> Iterator[Text]:
    return (text for kind in KINDS for chunk in kind.chunks(kind.labelled()) for text in chunk)


def keyword_texts() -> Iterator[Text]:
    """The topics' keywords, and the names of those without sub-topics, numbered below zero."""
    numbers = count(-1, -1)
    topics = Topic.objects.annotate(is_parent=Exists(Topic.objects.filter(parent=OuterRef("pk"))))
    for topic in topics.only("name", "translations", "keywords").order_by("pk").iterator():
        seeds = seed_texts([] if topic.is_parent else topic.names, topic.keywords)
        yield from (Text(next(numbers), topic.pk, seed) for seed in seeds)


def unlabelled_texts() -> Iterator[Text]:
    for kind in KINDS:
        for chunk in kind.chunks(kind.unlabelled()):
            yield from (text._replace(topic_id=ROOT) for text in chunk)
