"""An import in the browser: the file is stored, previewed, and imported when the admin agrees.

Each step moves the upload on only from the state that it expects, so a double click, a stale page
or a job that runs twice changes nothing.
"""

import secrets
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone

from participation.imports.cells import DAY_FIRST
from participation.imports.incoming import Contents, ReadingOptions, RefusedError
from participation.imports.models import Import, ImportType, UndoneError, Upload, UploadState
from participation.imports.previews import LISTED_REFUSALS, preview_of
from participation.imports.reading import open_contents
from participation.imports.running import run_import, steps_in, would_expose
from participation.imports.scratch import remove_abandoned, scratch_folder
from participation.imports.subjects import subject_for
from runtime.jobs import job
from runtime.limits import HOUR
from tablefiles import TableError

FOLDER = "imports/"
KEPT_FOR = timedelta(days=1)
PROGRESS_SECONDS = 1
# Of up to four bytes each, where file systems allow 255.
NAME_CHARACTERS = 60
UNFINISHED = (UploadState.READING, UploadState.READY, UploadState.IMPORTING, UploadState.FAILED)


class _StoppedError(Exception):
    pass


def receive(file: "File[Any]") -> Upload:
    name = "".join(filter(str.isprintable, file.name or ""))[-NAME_CHARACTERS:].lstrip(".")
    # The row comes first, so that a file is never stored without one.
    upload = Upload.objects.create(name=name or "upload", stored_as=FOLDER + secrets.token_hex(16))
    try:
        default_storage.save(upload.stored_as, file)
    except Exception:
        stop(upload)
        raise
    read_upload.later(upload.pk)
    return upload


@transaction.atomic
def read_again(upload: Upload, choices: dict[str, Any]) -> None:
    if _move(upload.pk, [UploadState.FAILED], UploadState.READING, choices=choices):
        Import.objects.filter(upload=upload).update(upload=None)
        read_upload.later(upload.pk)


@transaction.atomic
def start(upload: Upload, choices: dict[str, Any]) -> None:
    values = {"choices": upload.choices | choices, "steps": 0, "steps_done": 0}
    if _move(upload.pk, [UploadState.READY], UploadState.IMPORTING, **values):
        import_upload.later(upload.pk)


def stop(upload: Upload) -> None:
    """What it has added so far stays, until the import is undone."""
    if _move(upload.pk, UNFINISHED, UploadState.STOPPED, report={}):
        _delete_file(upload)


def _give_up(upload_id: int, error: object = "It failed. The server's log says why.") -> None:
    running = [UploadState.READING, UploadState.IMPORTING]
    _move(upload_id, running, UploadState.FAILED, report={"error": str(error)})


@job(lane="imports", on_failure=_give_up)
def read_upload(upload_id: int) -> None:
    if upload := Upload.objects.filter(pk=upload_id, state=UploadState.READING).first():
        try:
            with _open(upload) as contents:
                report = preview_of(contents, upload.name)
        except (TableError, RefusedError) as error:
            _give_up(upload_id, error)
        else:
            _move(upload_id, [UploadState.READING], UploadState.READY, report=report)


@job(lane="imports", on_failure=_give_up)
def import_upload(upload_id: int) -> None:
    if upload := Upload.objects.filter(pk=upload_id, state=UploadState.IMPORTING).first():
        try:
            report = _import(upload)
        except (TableError, RefusedError) as error:
            _give_up(upload_id, error)
        except (_StoppedError, UndoneError):
            stop(upload)
        else:
            _move(upload_id, [UploadState.IMPORTING], UploadState.FINISHED, report=report)
            _delete_file(upload)


@job(every=HOUR)
def tidy_uploads() -> None:
    """An export holds a whole private chat, so one that was never imported must not linger."""
    for upload in Upload.objects.filter(changed__lt=timezone.now() - KEPT_FOR):
        _delete_file(upload)
        upload.delete()
    remove_abandoned()


def _import(upload: Upload) -> dict[str, Any]:
    with _open(upload) as contents:
        if would_expose(contents) and not upload.choices.get("public"):
            raise RefusedError("The site was opened to strangers since, so the import stopped.")
        subject = subject_for(upload.choices["subject"], None, contents.items)
        # After a restart it goes on as the same import, which one undo takes back.
        record = Import.objects.filter(upload=upload).first()
        record = record or Import(kind=ImportType.ITEMS, name=upload.name, upload=upload)
        result = run_import(contents, subject, record, _progress(upload, steps_in(contents)))
    refusals = result.refusals[:LISTED_REFUSALS]
    return {"summary": result.summary, "notes": result.notes, "refusals": refusals}


@contextmanager
def _open(upload: Upload) -> Iterator[Contents]:
    """From a copy, since the store may be a bucket."""
    choices = upload.choices
    options = ReadingOptions(
        choices.get("encoding") or None,
        DAY_FIRST.get(choices.get("dates", "")),
        choices.get("texts", False),
    )
    with scratch_folder() as folder:
        path = folder / Path(upload.name).name
        try:
            with default_storage.open(upload.stored_as) as stored, path.open("wb") as copy:
                shutil.copyfileobj(stored, copy)
        except FileNotFoundError as error:
            raise RefusedError("The file is no longer on the server. Upload it again.") from error
        with open_contents(path, options) as contents:
            yield contents


def _progress(upload: Upload, steps: int) -> Callable[[int], None]:
    done, due = 0, 0.0

    def advance(count: int) -> None:
        nonlocal done, due
        done += count
        if time.monotonic() >= due:
            due = time.monotonic() + PROGRESS_SECONDS
            state = UploadState.IMPORTING
            if not _move(upload.pk, [state], state, steps=steps, steps_done=done):
                raise _StoppedError

    return advance


def _move(upload_id: int, expected: Sequence[str], state: str, **values: Any) -> bool:
    rows = Upload.objects.filter(pk=upload_id, state__in=expected)
    return bool(rows.update(state=state, changed=timezone.now(), **values))


def _delete_file(upload: Upload) -> None:
    default_storage.delete(upload.stored_as)
