from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=32_768)
def url(name: str, *args: int | str) -> str:
    """Django's `reverse`, cached, because a page asks for dozens of URLs."""
    return reverse(name, args=args)
