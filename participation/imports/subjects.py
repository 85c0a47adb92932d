"""The subject that an operator means by a name."""

from content.models import Subject
from recommend.text import fold


def find_subject(name: str) -> Subject | None:
    """By its name or its slug; failing that, by its name in another case or without accents."""
    subjects = list(Subject.objects.all())
    exact = [subject for subject in subjects if name in (subject.name, subject.slug)]
    close = [subject for subject in subjects if fold(subject.name) == fold(name)]
    return next(iter(exact + close), None)
