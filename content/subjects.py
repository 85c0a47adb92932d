"""The subjects, cached in each process."""

from django.http import Http404
from django.utils.translation import gettext as _

from content.changes import SUBJECTS
from content.models import Subject
from members.preferences import Preferences
from runtime.local_caches import LocalCache

_subjects: LocalCache[dict[int, Subject]] = LocalCache(
    lambda _: {subject.pk: subject for subject in Subject.objects.all()}, follows=SUBJECTS
)


def all_subjects() -> list[Subject]:
    return list(_subjects.get().values())


def hidden_subject_ids(preferences: Preferences) -> tuple[int, ...]:
    """The subjects that the visitor has hidden, by name or by language."""
    if not (languages := preferences.content_languages):
        return preferences.hidden_subjects
    foreign = [subject.pk for subject in all_subjects() if subject.language not in languages]
    return (*preferences.hidden_subjects, *foreign)


def preferred_subjects(preferences: Preferences) -> list[Subject]:
    hidden = hidden_subject_ids(preferences)
    return [subject for subject in all_subjects() if subject.pk not in hidden]


def subject_with_id(subject_id: int) -> Subject:
    return _subjects.get().get(subject_id) or _subjects.refresh()[subject_id]


def subject_or_404(slug: str) -> Subject:
    # One that another process has just made is not in memory yet.
    for subjects in (_subjects.get, _subjects.refresh):
        for subject in subjects().values():
            if subject.slug == slug:
                return subject
    raise Http404(_("There is no such subject."))
