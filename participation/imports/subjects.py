"""The subject that an operator means by a name."""

from collections.abc import Sequence

from content.models import Subject
from participation.imports.incoming import IncomingItem, RefusedError
from participation.imports.models import UndoneError
from recommend.text import fold
from runtime.languages import guess_language


def find_subject(name: str) -> Subject | None:
    """By its name or its slug; failing that, by its name in another case or without accents."""
    subjects = list(Subject.objects.all())
    exact = [subject for subject in subjects if name in (subject.name, subject.slug)]
    close = [subject for subject in subjects if fold(subject.name) == fold(name)]
    return next(iter(exact + close), None)


def subject_for(name: str, language: str | None, items: Sequence[IncomingItem]) -> Subject:
    """An unsaved one if there is none of this name yet."""
    subject = find_subject(name)
    if subject is None:
        return Subject(name=name, language=language or _language_of(items), kinds=[])
    if language not in (None, subject.language):
        raise RefusedError(
            f"{subject} is in {subject.get_language_display()}. Choose another --subject."
        )
    return subject


def lock_subject(subject: Subject) -> Subject:
    """As an upload does, so that imports into one subject, and their undoing, take turns."""
    locked = Subject.objects.select_for_update(no_key=True).filter(pk=subject.pk).first()
    if locked is None:
        raise UndoneError
    return locked


def _language_of(items: Sequence[IncomingItem]) -> str:
    text = " ".join(each.draft.title + each.draft.body[:200] for each in items[:500]).lower()
    return guess_language(text)
