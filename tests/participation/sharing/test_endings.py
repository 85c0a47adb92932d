import pytest

from participation.sharing.endings import ending_of

TOP = [(0.1, 0.02, 0.9, 0.12), (0.2, 0.13, 0.8, 0.23)]
BOTTOM = [(0.1, 0.85, 0.9, 0.95)]
LEFT_BUBBLE = [(0.05, 0.1, 0.4, 0.15), (0.05, 0.16, 0.4, 0.21)]
RIGHT_BUBBLE = [(0.55, 0.1, 0.9, 0.15), (0.55, 0.16, 0.9, 0.21)]
PARAGRAPH = [(0.1, 0.3 + n / 10, 0.9, 0.38 + n / 10) for n in range(4)]
WATERMARK = [(0.9, 0.97, 1, 0.99)]


def covered(line, hidden):
    """The share of the line that the hidden box nearest to it covers."""

    def common(box):
        across, down = (min(line[n + 2], box[n + 2]) - max(line[n], box[n]) for n in (0, 1))
        return max(across, 0) * max(down, 0)

    return max(map(common, hidden)) / common(line)


@pytest.mark.parametrize("shape", [0.7, 1, 1.8])
@pytest.mark.parametrize(
    ("opening", "ending"),
    [
        (TOP, BOTTOM),
        (LEFT_BUBBLE, RIGHT_BUBBLE),
        (PARAGRAPH[:2], PARAGRAPH[2:] + WATERMARK),
        ([], BOTTOM),
        ([], PARAGRAPH[2:3] + WATERMARK),
    ],
)
def test_the_opening_stays_legible_and_the_ending_is_hidden_whole(opening, ending, shape):
    hidden = ending_of(opening + ending, shape)
    assert [covered(line, hidden) for line in opening + ending] == [0] * len(opening) + [1] * len(
        ending
    )


def test_under_a_heading_the_picture_is_the_punchline():
    assert ending_of(TOP, 1.8) == [(0, 0.25, 1, 1)]
