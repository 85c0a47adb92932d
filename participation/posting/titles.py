"""A title for an item that came without one."""

import re

from recommend.matching.same_words import CREDITS

MOST_WORDS = 8
MOST_WORDS_IN_A_QUESTION = 14
MOST_CHARACTERS = 100
LEAST_WORDS_IN_A_PICTURE = 4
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


def title_from_picture(text: str) -> str:
    """The opening of a picture's words, one paragraph to a line. Empty if they are too few.

    It never reaches into the last of several paragraphs, which is the punchline.
    """
    paragraphs = [line.split() for line in text.splitlines() if not _is_clutter(line)]
    if sum(map(len, paragraphs)) < LEAST_WORDS_IN_A_PICTURE:
        return ""
    title = title_from(" ".join(word for paragraph in paragraphs for word in paragraph))
    opening = " ".join(paragraphs[0])
    return (
        opening.rstrip(LOOSE_ENDS) if len(paragraphs) > 1 and len(opening) < len(title) else title
    )


def _is_clutter(paragraph: str) -> bool:
    """A label, a clock, a watermark, or a name with its handle."""
    words = re.findall(r"[^\W\d_]{2,}", CREDITS.sub("", paragraph))
    return len(words) < (5 if CREDITS.search(paragraph) else 2)
