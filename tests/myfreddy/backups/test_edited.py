"""Backups whose files were saved again by an editor."""

import codecs
from zipfile import ZipFile

import pytest
from django.core.management import CommandError

from content.models import Subject
from myfreddy.backups.archive import MANIFEST, TABLE, open_checked
from myfreddy.backups.restoring import _load_table

SUBJECTS = TABLE.format("content_subject")


def load_subjects(original, tmp_path, entry, edit):
    with ZipFile(original.backup) as old, ZipFile(tmp_path / "edited.zip", "w") as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name == entry else old.read(name))
    with open_checked(tmp_path / "edited.zip") as (archive, manifest):
        _load_table(archive, Subject, manifest.tables["content_subject"])
    return list(Subject.objects.values())


@pytest.mark.parametrize("entry", [MANIFEST, SUBJECTS])
def test_what_notepad_adds_makes_no_difference(db, original, tmp_path, entry):
    def as_notepad(content):
        return codecs.BOM_UTF8 + content.replace(b"\n", b"\r\n") + b"\r\n"

    expected = load_subjects(original, tmp_path, entry, bytes)
    assert load_subjects(original, tmp_path, entry, as_notepad) == expected != []


@pytest.mark.parametrize(
    ("entry", "old", "new", "message"),
    [
        (MANIFEST, b'"format": 1', b'"format": null', "manifest.json: format: .*integer"),
        (MANIFEST, b'"format": 1', b'"format": 1,', "manifest.json: Invalid JSON.* line 2"),
        (SUBJECTS, b"]]", b"],]", "content_subject is damaged: trailing comma"),
        (SUBJECTS, b"]]", b"],7]", "content_subject is damaged"),
        (SUBJECTS, b"]]", b",7]]", "content_subject is damaged"),
    ],
)
def test_a_slip_is_named(db, original, tmp_path, entry, old, new, message):
    with pytest.raises(CommandError, match=message):
        load_subjects(original, tmp_path, entry, lambda content: content.replace(old, new))
