"""Take in a request's files only while they come from a member and stay within the limits."""

import logging
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any, NoReturn

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler, SkipFile
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from content.media.intake import NO_SPACE
from content.media.limits import MEGA, past_limit
from participation.posting.models import UploadLimits

IN_MEMORY_BYTES = 2 * MEGA
MOST_FILES = 20
NOT_AT_ONCE = _("That is too much at once. Please send this file again by itself.")

logger = logging.getLogger(__name__)


class LimitedUploadHandler(FileUploadHandler):
    """A refused file is skipped, not the whole request, so that what was typed still arrives."""

    def __init__(self, request: HttpRequest | None = None) -> None:
        super().__init__(request)
        self.refusals: list[tuple[str, ValidationError]] = []
        self.sizes: list[int] = []

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        if not getattr(self.request, "member", None):
            raise SkipFile
        self.megabytes = UploadLimits.current().largest_megabytes
        # It has no name on disk, so it vanishes even if the process is killed.
        self.content = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        if len(self.sizes) >= MOST_FILES:
            self._refuse(ValidationError(NOT_AT_ONCE, code="batch"))

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        size = start + len(raw_data)
        if size > self.megabytes * MEGA:
            self._refuse(past_limit("bytes", self.megabytes))
        if size + sum(self.sizes) > self.megabytes * MEGA:
            self._refuse(ValidationError(NOT_AT_ONCE, code="batch"))
        try:
            self.content.write(raw_data)
            self.content.flush()
        except OSError as error:
            logger.error("No room to receive an upload: %s", error)
            self._refuse(ValidationError(NO_SPACE, code="storage"))

    def file_complete(self, file_size: int) -> UploadedFile:
        self.sizes.append(file_size)
        self.content.seek(0)
        return UploadedFile(self.content, self.file_name, self.content_type, file_size)

    def _refuse(self, refusal: ValidationError) -> NoReturn:
        self.refusals.append((self.file_name or "", refusal))
        with suppress(OSError):
            self.content.close()
        raise SkipFile


def refused_files(request: HttpRequest) -> list[tuple[str, ValidationError]]:
    """The names of the request's files that were skipped, each with the reason."""
    request.FILES  # noqa: B018 (it reads the body)
    return list(getattr(request.upload_handlers[0], "refusals", []))


def refusal_of_file(request: HttpRequest) -> ValidationError | None:
    """Why the request's only file was skipped, if it was."""
    return next((refusal for _name, refusal in refused_files(request)), None)
