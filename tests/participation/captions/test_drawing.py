import pytest

from participation.captions.drawing import LONGEST, Caption, capitals, letter, missing_characters


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [("Όταν έχεις δίκιο", "ΟΤΑΝ ΕΧΕΙΣ ΔΙΚΙΟ"), ("τσάι, ταΐζω", "ΤΣΑΪ, ΤΑΪΖΩ"), ("café", "CAFÉ")],
)
def test_capitals_follow_greek_spelling(typed, drawn):
    assert capitals(typed) == drawn


def test_both_alphabets_can_be_drawn_and_emoji_cannot():
    assert missing_characters("Ξεσκεπάζω την ψυχοφθόρα βδελυγμία; ΐΰς «Quick» “fox”…€") == []
    assert missing_characters("ha 😂😂 笑") == ["😂", "笑"]
    with_emoji, without = (letter(Caption(text), (640, 480)) for text in ("ha 😂", "ha"))
    assert with_emoji == without


@pytest.mark.parametrize("size", [(640, 160), (640, 640), (640, 2560)])
@pytest.mark.parametrize("text", ["Hi", "W" * LONGEST, "λέξη " * (LONGEST // 5)])
@pytest.mark.parametrize("in_bar", [False, True])
def test_every_line_lies_inside_the_picture(size, text, in_bar):
    _, top, bottom = letter(Caption(text, text, in_bar), size)
    assert top
    assert all(0 <= edge <= 1 for box in top + bottom for edge in box)
    assert in_bar or top[-1][3] < bottom[0][1]


def test_a_bar_covers_none_of_the_picture():
    layer = letter(Caption.bar("When the code works"), (640, 480)).layer
    assert layer.getchannel("A").getbbox() == (0, 0, 640, layer.height - 480)
