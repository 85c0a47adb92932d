"""Cuts texts into a model's tokens."""

from collections.abc import Sequence
from pathlib import Path

from tokenizers import Tokenizer

# These models were trained on 128 tokens, so a longer text is read in pieces.
PIECE_TOKENS, MOST_PIECES = 126, 3
MOST_CHARACTERS = 4000


def tokenize(path: Path, texts: Sequence[str]) -> list[list[list[int]]]:
    """Each text as pieces, each between the model's opening and closing token."""
    tokenizer, tokenized = Tokenizer.from_file(str(path)).compile(), []
    for text in texts:
        encoding = tokenizer.encode(text[:MOST_CHARACTERS], padding=None, truncation=None)
        opening, *ids, closing = encoding.ids
        starts = range(0, max(len(ids), 1), PIECE_TOKENS)[:MOST_PIECES]
        tokenized.append([[opening, *ids[at : at + PIECE_TOKENS], closing] for at in starts])
    return tokenized
