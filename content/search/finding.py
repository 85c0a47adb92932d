"""A visitor's search."""

from django.utils.translation import gettext as _

from content.models import Subject
from content.search.documents import visible_rows
from content.search.live import live_index
from content.search.models import StopDictionary
from members.preferences import Preferences
from recommend.matching.search import Results, search, telling_words
from recommend.matching.terms import terms

LONGEST_QUERY = 300
MOST_RESULTS = 1000


def find_items(
    query: str, subject: Subject | None, preferences: Preferences, limit: int = MOST_RESULTS
) -> Results:
    """Search one subject, or all that the visitor has not hidden."""
    if problem_with_query(query):
        return Results()
    index = live_index.get().index
    return search(
        index,
        query,
        among=visible_rows(index, preferences, subject.pk if subject else None),
        stop_words=StopDictionary.current().words,
        limit=min(limit, MOST_RESULTS),
    )


def problem_with_query(query: str) -> str | None:
    """A message that says why this query cannot be searched for, or None if it can."""
    if len(query) > LONGEST_QUERY:
        return _("That is too long to search for. Try just the two or three rarest words.")
    if not terms(query):
        return _("Type a word or an emoji. Typos, accents and Greeklish are all fine.")
    if not telling_words(query, StopDictionary.current().words):
        return _("Those words are in nearly everything. Add a less common one.")
    return None
