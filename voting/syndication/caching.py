from collections.abc import Callable

from django.http import HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from content.media.views import PUBLIC_SECONDS


def same_for_everyone(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The reply sets no cookie, may be cached by anyone, and is not sent again if unchanged."""
    return require_safe(conditional_page(cache_control(public=True, max_age=PUBLIC_SECONDS)(view)))
