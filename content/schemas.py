from datetime import datetime

from ninja import Field, Schema

from content.models import Item
from content.visibility import is_veiled
from members.preferences import Preferences
from runtime.api import Paged


class ItemOut(Schema):
    id: int
    subject: str
    kind: str
    title: str
    body: str
    description: str
    words: str = Field(description="What was read in the picture or video.")
    source: str
    media: str | None
    uploader: str | None
    posted: datetime
    mature: bool
    veiled: bool
    votes: int
    average: float | None
    score: float
    histogram: list[int]


class ItemPage(Paged):
    results: list[ItemOut]


def describe(item: Item, preferences: Preferences) -> dict[str, object]:
    """An `ItemOut`. One that the visitor's preferences hide comes without its words and media."""
    veiled = is_veiled(item, preferences)
    return {
        "id": item.pk,
        "subject": item.subject.slug,
        "kind": item.kind,
        "title": "" if veiled else item.title,
        "body": "" if veiled else item.body,
        "description": "" if veiled else item.description,
        "words": "" if veiled else item.picture_text,
        "source": "" if veiled else item.source,
        "media": None if veiled else item.media_url,
        "uploader": item.uploader_name,
        "posted": item.created,
        "mature": item.mature,
        "veiled": veiled,
        "votes": item.vote_count,
        "average": item.average,
        "score": item.score,
        "histogram": item.histogram,
    }
