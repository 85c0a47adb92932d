from datetime import UTC, datetime

import pytest

from tablefiles import TableError
from tablefiles.times import is_day_first, parse_time


@pytest.mark.parametrize(
    "text",
    [
        "2024-02-01T18:00:00Z",
        "2024-02-01 20:00+0200",
        "2024/02/01 18:00",
        "20240201180000",
        "01/02/2024 18:00",
        "202402011800",
        "Thu 01/02/2024 18:00",
        "18:00 01/02/24",
        "01 02 2024 18:00",
        "1. 2. 2024 18:00",
        "1-Φεβ-24 18:00",
        "Πέμπτη, 1 Φεβρουαρίου 2024 6:00 μ.μ.",
        "Thu Feb 01 18:00:00 +0000 2024",
        "Feb 1 24 18:00",
        "1.2.24 18:00",
        "1/2/2024 6:00:00 μμ",
        "Feb 1, 2024 6pm",
        "Thu, 01 Feb 2024 20:00:00 GMT+2",
        "1706810400",
        "1706810400000",
        "45323.75",
        "45323,75",
    ],
)
def test_common_spellings_give_the_same_time(text):
    assert parse_time(text, lambda: True) == datetime(2024, 2, 1, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        "soon",
        "7",
        "18:00",
        "010224",
        "02/13/2024",
        "Tue 02/13/2024",
        "9" * 50,
        "1 Feb 2024 6pm XYZ",
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="is not a time"):
        parse_time(text, lambda: True)


def test_one_clear_date_settles_the_order_for_the_whole_file():
    assert is_day_first([(2, ["01/02/2024"]), (3, ["13/02/2024"])], 0)
    assert not is_day_first([(2, ["01/02/2024"]), (3, ["2/13/2024"])], 0)


@pytest.mark.parametrize("text", ["01/02/2024", "Thu 01/02/2024", "18:00 01/02/2024"])
def test_an_unclear_order_is_never_guessed(text):
    with pytest.raises(TableError, match=r"Line 2 .*01/02/2024.*--dates"):
        is_day_first([(2, [text])], 0)
