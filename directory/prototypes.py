"""The topics' meanings, by which the sentence encoder helps to file items."""

from collections import defaultdict
from itertools import accumulate

import numpy as np

from content.search.encoding import phrase_vectors
from content.search.vectors import item_meanings
from directory.documents import ITEMS
from directory.models import Topic
from recommend.classify.prototypes import Prototypes

# A larger tree comes from an import, with examples enough for words alone.
MOST_TOPICS = 1000


def topic_prototypes() -> Prototypes | None:
    """None if the encoder is off. It may run the model, so it is not for web processes."""
    current = item_meanings.get()
    if not current.meanings or not 1 < Topic.objects.count() <= MOST_TOPICS:
        return None
    phrases = {
        topic.pk: [*topic.names, *filter(None, [topic.keywords])] for topic in Topic.objects.all()
    }
    vectors = phrase_vectors([text for own in phrases.values() for text in own], current.checksum)
    if vectors is None:
        return None
    by_topic = np.split(vectors, list(accumulate(map(len, phrases.values())))[:-1])
    examples = defaultdict(list)
    for item_id, topic_id in ITEMS.labelled().values_list("pk", "topic"):
        examples[topic_id].append(item_id)
    return Prototypes(current.meanings, dict(zip(phrases, by_topic, strict=True)), examples)
