"""Take in a request's files only while they come from a member and stay within the limits."""

import logging
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any, NoReturn

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler, SkipFile
from django.http import HttpRequest

from content.media.intake import NO_SPACE
from content.media.limits import MEGA, past_limit
from participation.posting.models import UploadLimits

IN_MEMORY_BYTES = 2 * MEGA

logger = logging.getLogger(__name__)


class LimitedUploadHandler(FileUploadHandler):
    """A refused file is skipped, not the whole request, so that what was typed still arrives."""

    refusal: ValidationError | None = None
    received = 0

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        if not getattr(self.request, "member", None):
            raise SkipFile
        self.megabytes = UploadLimits.current().largest_megabytes
        # It has no name on disk, so it vanishes even if the process is killed.
        self.content = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.received += len(raw_data)
        if self.received > self.megabytes * MEGA:
            self._refuse(past_limit("bytes", self.megabytes))
        try:
            self.content.write(raw_data)
            self.content.flush()
        except OSError as error:
            logger.error("No room to receive an upload: %s", error)
            self._refuse(ValidationError(NO_SPACE, code="storage"))

    def file_complete(self, file_size: int) -> UploadedFile:
        self.content.seek(0)
        return UploadedFile(self.content, self.file_name, self.content_type, file_size)

    def _refuse(self, refusal: ValidationError) -> NoReturn:
        self.refusal = refusal
        with suppress(OSError):
            self.content.close()
        raise SkipFile


def refusal_of_file(request: HttpRequest) -> ValidationError | None:
    """Why the request's file was skipped, if it was."""
    return getattr(request.upload_handlers[0], "refusal", None)
