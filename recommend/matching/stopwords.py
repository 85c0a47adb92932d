"""The stop dictionary that a new site starts with."""

from recommend.text import words

_ENGLISH = """
a about after again all also am an and any are as at be because been before being but by can could
did do does for from had has have he her here him his how i if in into is it its just me my no not
of off on or our out over said says she so some than that the their them then there these they this
those to too up us very was we were what when where which while who why will with would you your
"""
_GREEK = """
αλλά αν από αυτά αυτή αυτό αυτός για δε δεν εγώ είναι εκεί ένα ένας εσύ έχει η ήταν θα κάθε και κι
λέει μα μας με μη μην μια μου να ο οι όπως όταν ότι που πως σαν σας σε σου στα στη στην στις στο
στον στους τα τη την της τι τις το τον του τους των ως
"""

STOP_WORDS = frozenset(words(_ENGLISH + _GREEK))
