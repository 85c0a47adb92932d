import pytest

from content.ascii_art import is_ascii_art


@pytest.mark.parametrize(
    "text", ["Look:\n  /\\\n /  \\\n/____\\", "┌──┐\n│hi│\n└──┘", "+---+\n| o |\n+---+"]
)
def test_a_drawing_is_recognised(text):
    assert is_ascii_art(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "- Hi.\n- ...\n- ...\n- ...\n- Bye.",
        "¯\\_(ツ)_/¯",
        "Why?\n.\n.\n.\nBecause.",
        "😀\n😀\n😀",
    ],
)
def test_prose_is_not_a_drawing(text):
    assert not is_ascii_art(text)
