from hypothesis import given
from hypothesis import strategies as st

from recommend.ocr.layout import Box, Line, as_text, paragraphs


def line(text, left, top):
    return Line(text, Box(left, top, left + 100, top + 20))


COMIC = [
    *(line("Knock", 10, 14), line("knock.", 10, 34)),
    *(line("Who is", 200, 10), line("there?", 200, 30)),
    line("Nobody.", 10, 200),
    *(line("Nobody", 200, 201), line("who?", 303, 199)),
]


@given(st.permutations(COMIC))
def test_bubbles_side_by_side_are_read_whole_and_panel_by_panel(lines):
    assert as_text(paragraphs(lines)) == "Knock knock.\nWho is there?\nNobody.\nNobody who?"
