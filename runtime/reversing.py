from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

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


def is_local_path(asked: str) -> bool:
    """Whether a URL that a visitor sent stays on this site, and so may be redirected to."""
    is_path = asked.startswith("/") and asked.isprintable()
    return is_path and url_has_allowed_host_and_scheme(asked, None)
