from django.urls.converters import IntConverter

LARGEST_ID = 10**18 - 1


class IdConverter(IntConverter):
    """`<id:name>` matches only numbers that fit a database's integer column."""

    regex = "[0-9]{1,18}"
