import re
import uuid
from functools import cached_property
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models, transaction

from content.models import Item
from recommend.matching.stopwords import STOP_WORDS
from recommend.text import words
from runtime import revisions
from runtime.configuration import ONLY_ROW, Configuration

VECTORS = "vectors"  # A revision: of the stored vectors, and of whether they are in use.
HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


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


def validate_model_name(name: str) -> None:
    if not (name.startswith("~/") or Path(name).is_absolute() or HUB_NAME.fullmatch(name)):
        raise ValidationError("Give a name such as owner/model, or a folder’s full path.")


class EncoderSettings(Configuration):
    enabled = models.BooleanField(
        default=False,
        help_text="It improves taste, related items, filing and the repost check, and relates "
        "Greek items to English ones. The default model is a download of about 130 MB, and takes "
        "about 450 MB of memory while it reads new items.",
    )
    model = models.CharField(
        max_length=500,
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        validators=[validate_model_name],
        help_text="A name on the Hugging Face Hub, or the full path of a folder with "
        "tokenizer.json and model.onnx. With another model, every item is read again.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "sentence encoder"

    def __str__(self) -> str:
        return "Sentence encoder"

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        """Each save makes the worker try the model again."""
        super().save(*args, **kwargs)
        EncoderState.objects.update(tried=None, problem="")
        revisions.advance(VECTORS)


class EncoderState(models.Model):
    """How far the worker has come with the encoder. There is one row at most."""

    checksum = models.CharField(max_length=12, help_text="Of the model that made the vectors.")
    tried = models.DateTimeField(null=True, help_text="When the model was last run.")
    problem = models.TextField(blank=True, help_text="Why that failed.")
    ready = models.BooleanField(default=False, help_text="It has been through all the items.")
    items_revision = models.BigIntegerField(default=0, help_text="Item changes that it knows.")

    def __str__(self) -> str:
        return "Encoder state"

    @classmethod
    def stored(cls) -> "EncoderState":
        return cls.objects.first() or cls(pk=ONLY_ROW)


class ItemVector(models.Model):
    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="vector")
    vector = models.BinaryField(help_text="A signed byte a dimension. Empty if there is no text.")
    text_checksum = models.BigIntegerField()
    revision = models.BigIntegerField(db_index=True)
    checked = models.BooleanField(default=False, db_index=True, help_text="For being a repost.")

    def __str__(self) -> str:
        return f"Vector of item {self.pk}"


class PhraseVector(models.Model):
    """The vector of a text that is no item, such as a topic's name."""

    key = models.CharField(primary_key=True, max_length=64, help_text="Of the model and the text.")
    vector = models.BinaryField()

    def __str__(self) -> str:
        return f"Vector {self.key}"
