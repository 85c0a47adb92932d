"""Why an item is in a collection. Each reason is read from the method that chose the item."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from content.models import Item
from directory.models import Topic
from recommend.taste import History, TasteModel
from recommend.taste.taste import Taste
from voting.taste.reading import as_items
from voting.taste.topics import topic_leanings, topics_of

# In points on the scale. A vote that moved an item by less is no reason worth giving.
NOTICEABLE = 0.02


class Pick(NamedTuple):
    item_id: int
    expected: float
    # "like", "unlike", "crowd", "neighbours", "words" or "method".
    reason: str
    cited_item_id: int = 0
    cited_vote: int = 0
    # A topic of the item's that the visitor clearly loves, and their average there.
    topic_id: int = 0
    topic_average: float = 0


def explain_taste(
    model: TasteModel, history: History, taste: Taste, items: Sequence[Item]
) -> list[Pick]:
    """Cite the vote that lifted each item most, where the visitor's votes lifted it in all.

    If it is also in a topic that they clearly love, name that.
    """
    entries, asked = [], as_items(items)
    expected = model.predict(history, asked, taste).expected.tolist()
    influences = model.influences(history, asked, taste)
    pleased = history.values > model.usual_votes(history.items)
    loved = {each.key: each.average for each in topic_leanings(history)[0]}
    topics = topics_of(asked.ids.tolist()) if loved else {}
    for item, vote, lifts in zip(items, expected, influences, strict=True):
        if min(lifts.sum(), lifts.max(initial=0)) < NOTICEABLE:
            entries.append(Pick(item.pk, vote, "crowd"))
        else:
            cited = np.argmax(lifts)
            reason = "like" if pleased[cited] else "unlike"
            cited_vote = int(history.items[cited]), int(history.values[cited])
            own = [(pk, loved[pk]) for pk in topics.get(item.pk, ()) if pk in loved]
            topic = max(own, key=lambda pair: pair[1], default=(0, 0))
            entries.append(Pick(item.pk, vote, reason, *cited_vote, *topic))
    return entries


def put_in_words(
    entry: Pick, item: Item, visible: Mapping[int, Item], topics: Mapping[int, Topic]
) -> str:
    if topic := topics.get(entry.topic_id):
        about = {"topic": topic, "average": floatformat(entry.topic_average, 1)}
        return _("It is in “%(topic)s”, where your votes average %(average)s.") % about
    facts = {"expected": floatformat(entry.expected, 1), "vote": entry.cited_vote}
    if entry.cited_item_id:
        if entry.cited_item_id not in visible:
            return _("Of your votes, your %(vote)s for another item weighed most.") % facts
        facts["title"] = visible[entry.cited_item_id].title
        if entry.reason == "unlike":
            return _("It is unlike “%(title)s”, and your %(vote)s for that weighed most.") % facts
        return _("Of your votes, your %(vote)s for “%(title)s” weighed most.") % facts
    if entry.reason == "neighbours":
        return _("The visitors who vote most like you gave it %(expected)s on average.") % facts
    if entry.reason == "words":
        return _("Its words are most like those of the items that you gave %(vote)s.") % facts
    if entry.reason == "method":
        return _("Freddy expects about %(expected)s from you.") % facts
    if item.average is None:
        return _("Nobody has voted on it yet, and Freddy is curious.")
    return ngettext(
        "Its %(count)d vote so far is %(average)s.",
        "Its %(count)d votes average %(average)s.",
        item.vote_count,
    ) % {"count": item.vote_count, "average": floatformat(item.average, 1)}
