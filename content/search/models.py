import uuid
from functools import cached_property

from django.db import models

from recommend.matching.stopwords import STOP_WORDS
from recommend.text import words
from runtime.configuration import Configuration


def usual_stop_words() -> str:
    return " ".join(sorted(STOP_WORDS))


class StopDictionary(Configuration):
    text = models.TextField(
        "stop words",
        blank=True,
        default=usual_stop_words,
        max_length=100_000,
        help_text="Words that search and related items pass over. Separate them with spaces, "
        "commas or new lines. Case and accents do not matter, and changes apply at once.",
    )

    class Meta:
        verbose_name_plural = "stop dictionary"

    def __str__(self) -> str:
        return "Stop dictionary"

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words(self.text))


class Snapshot(models.Model):
    """Records that an index file was built from this database, so a stale file is not loaded."""

    name = models.UUIDField(primary_key=True, default=uuid.uuid4)
    revision = models.BigIntegerField(help_text="It holds the item changes up to this one.")

    def __str__(self) -> str:
        return f"Search index at revision {self.revision}"
