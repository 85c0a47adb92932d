from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

ANY_ID = 987_654_321


@lru_cache(maxsize=32_768)
def url(name: str, *args: int | str) -> str:
    """Django's `reverse`, cached, because a page asks for dozens of URLs."""
    match args:
        case (int(pk),) if pk != ANY_ID:
            # Each new item has a dozen URLs, so a route with an id is reversed once for all ids.
            return url(name, ANY_ID).replace(str(ANY_ID), str(pk))
        case _:
            return reverse(name, args=args)


def absolute_url(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)
