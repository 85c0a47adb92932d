from django.utils import translation
from selectolax.lexbor import LexborHTMLParser

from runtime.charts import histogram, vote_summary


def heights(svg):
    return [int(bar.attrs["height"]) for bar in LexborHTMLParser(svg).css("rect")]


def test_bars_are_in_proportion_for_counts_and_probabilities_alike():
    counts = [0, 0, 1, 0, 0, 0, 2, 4, 0, 1]
    assert heights(histogram(counts)) == [1, 1, 10, 1, 1, 1, 20, 40, 1, 10]
    assert histogram([count / 8 for count in counts]) == histogram(counts)


def test_a_screen_reader_hears_each_votes_share():
    assert 'aria-label="Votes from 1 to 10. 2: 25%, 10: 75%"' in histogram([0, 1, *[0] * 7, 3])


def test_a_dot_marks_my_vote():
    chart = LexborHTMLParser(histogram([1] * 10, 7))
    assert chart.css_first("rect.v7 + circle")
    assert "circle" not in histogram([1] * 10)


def test_an_item_without_votes_gets_a_flat_chart():
    assert heights(histogram([0] * 10)) == [1] * 10


def test_the_average_is_rounded_as_elsewhere_and_written_in_the_readers_way():
    counts = [0, 0, 0, 0, 0, 3, 1, 0, 0, 0]
    assert vote_summary(counts) == "6.3 from 4 votes"
    assert vote_summary([0] * 10) == ""
    with translation.override("el"):
        assert "6,3" in vote_summary(counts)
