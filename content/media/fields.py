"""The columns that tie an item to its stored files."""

from django.db import models

from runtime.reversing import url

FOLDER = "items/"
SERVED_FIELDS = ("media_file", "thumbnail_file", "poster_file", "screen_file", "small_file")
FILE_FIELDS = (*SERVED_FIELDS, "original_file")
LACKS_SCREEN_COPIES = models.Q(small_file="") & ~models.Q(thumbnail_file="")


class MediaFields(models.Model):
    """Names in FOLDER of the default storage. A name is random, and its content never changes."""

    media_file = models.CharField(max_length=80, blank=True, default="", editable=False)
    thumbnail_file = models.CharField(max_length=80, blank=True, default="", editable=False)
    poster_file = models.CharField(max_length=80, blank=True, default="", editable=False)
    # AVIF copies of a still picture and of the thumbnail, which the worker adds. Where it cannot
    # make a smaller thumbnail, `small_file` has the name of `thumbnail_file`.
    screen_file = models.CharField(
        max_length=80, blank=True, default="", db_default="", editable=False
    )
    small_file = models.CharField(
        max_length=80, blank=True, default="", db_default="", editable=False
    )
    # The upload as it came, metadata and all: never served, and kept only until it is converted.
    original_file = models.CharField(max_length=80, blank=True, default="", editable=False)
    media_digest = models.CharField(max_length=64, blank=True, default="", editable=False)
    conversion_error = models.CharField(max_length=300, blank=True, default="", editable=False)
    width = models.PositiveIntegerField(default=0, editable=False)
    height = models.PositiveIntegerField(default=0, editable=False)
    duration = models.FloatField(default=0, editable=False, help_text="In seconds.")

    class Meta:
        abstract = True

    @property
    def media_url(self) -> str | None:
        """The picture, sound or video; None for text and until conversion ends."""
        return self._file_url(self.media_file)

    @property
    def thumbnail_url(self) -> str | None:
        """A small still of a picture or video."""
        return self._file_url(self.thumbnail_file)

    @property
    def poster_url(self) -> str | None:
        """A full-size still of a video or an animation."""
        return self._file_url(self.poster_file)

    @property
    def screen_url(self) -> str | None:
        """The lightest copy of a picture that fills a phone's screen."""
        return self._file_url(self.screen_file or self.media_file)

    @property
    def small_url(self) -> str | None:
        """The lightest copy of the thumbnail."""
        return self._file_url(self.small_file or self.thumbnail_file)

    @property
    def is_converting(self) -> bool:
        return bool(self.original_file)

    @property
    def stored_files(self) -> list[str]:
        return list({name: None for field in FILE_FIELDS if (name := getattr(self, field))})

    def _file_url(self, name: str) -> str | None:
        return url("media:file", self.pk, name) if name else None
