"""A title for an item that came without one."""

import re

MOST_WORDS = 8
MOST_WORDS_IN_A_QUESTION = 14
MOST_CHARACTERS = 100
SPEAKER = re.compile(r"\s*(?:Q\s*[:.)]|Ε\s*:|[-–—]+\s)?\s*")
ATTRIBUTION = re.compile(r"\n\s*(?:--|―)\s")
SENTENCE_END = re.compile(r"(?:[?!;;]|\w{4}\.)[\"'”’»)]*$")
QUESTION_END = re.compile(r"(?:\?|[Ͱ-Ͽ][;;])[\"'”’»)]*$")
# Besides marks, the ends that would leave a title hanging on an opening quote or a dash.
LOOSE_ENDS = ' ,:;.-–—"“«('


def title_from(body: str) -> str:
    """The opening words. They end with the first sentence, and by the middle of the text.

    A question that is followed by its answer is all set-up, so it is taken whole.
    """
    text = ATTRIBUTION.split(body[:2000])[0].strip() or body[:2000]
    words = SPEAKER.sub("", text, count=1).split() or text.split()
    ends = (count for count, word in enumerate(words, 1) if SENTENCE_END.search(word))
    sentence = next(ends, len(words))
    is_set_up = sentence < len(words) and QUESTION_END.search(words[sentence - 1])
    if is_set_up and sentence <= MOST_WORDS_IN_A_QUESTION:
        count = sentence
    else:
        count = min(sentence, MOST_WORDS, (len(words) + 1) // 2)
    title = " ".join(words[:count])
    if count < sentence or len(title) > MOST_CHARACTERS:
        title = f"{title[:MOST_CHARACTERS].rstrip(LOOSE_ENDS)}…"
    return title
