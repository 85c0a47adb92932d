"""The directory's topics, as far as they bear on taste."""

from collections.abc import Collection

from directory.models import Filing
from recommend.taste import History
from recommend.taste.leanings import Leaning, leanings

LATEST_VOTES = 300


def topics_of(item_ids: Collection[int] | None = None) -> dict[int, list[int]]:
    """The topics of these filed items, or of all, each after its ancestors."""
    filings = Filing.objects.filter(topic__isnull=False)
    if item_ids is not None:
        filings = filings.filter(item__in=item_ids)
    columns = "topic__lineage", "topic", "second_topic__lineage", "second_topic"
    found = {}
    for item_id, *parts in filings.values_list("item", *columns):
        path = "/".join(map(str, filter(None, parts)))
        found[item_id] = list(dict.fromkeys(int(pk) for pk in path.split("/") if pk))
    return found


def topic_leanings(history: History) -> tuple[list[Leaning[int]], list[Leaning[int]]]:
    """The topics that the visitor loves and hates, by their latest votes."""
    ids, values = history.items[-LATEST_VOTES:].tolist(), history.values[-LATEST_VOTES:].tolist()
    topics = topics_of(ids)
    voted_in: dict[int, list[int]] = {}
    for item_id, line in topics.items():
        for topic_id in line:
            voted_in.setdefault(topic_id, []).append(item_id)
    # A parent with the very same items as its sub-topic would only repeat it.
    telling = set({tuple(items): topic_id for topic_id, items in voted_in.items()}.values())
    keys = [telling.intersection(topics.get(item_id, ())) for item_id in ids]
    return leanings(list(zip(keys, values, strict=True)))
