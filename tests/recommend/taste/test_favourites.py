from recommend.taste.favourites import favourite_words


def test_filler_words_are_nobodys_taste():
    loved, hated = "I’ve told every other cat", "There's more, λοιπόν: two lawyers"
    votes = [(loved, 10), (loved, 10), (hated, 1), (hated, 1)]
    assert favourite_words(votes) == ([("cat", 10)], [("lawyers", 1)])
