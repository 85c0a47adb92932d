"""The functions and filters that any template may need, most of them Django's own."""

from django.http import HttpRequest
from django.template import defaultfilters
from django.templatetags.static import static
from django.utils.timesince import timesince
from django.utils.translation import get_language
from django_htmx.jinja import htmx_script

from runtime.charts import histogram, vote_summary
from runtime.reversing import absolute_url, url
from runtime.templating.registry import pure, template_filter, template_global

template_global(absolute_url)
template_global(pure(get_language))
template_global(pure(histogram))
template_global(pure(htmx_script))
template_global(pure(static))
template_global(pure(url))
template_global(pure(vote_summary))

template_filter(timesince)
template_filter(pure(defaultfilters.date))
template_filter(pure(defaultfilters.floatformat))
template_filter(pure(defaultfilters.truncatechars))
template_filter(pure(defaultfilters.urlize))


@template_global
def querystring(request: HttpRequest, **changes: object) -> str:
    """The request's query with some parameters replaced, or removed by None."""
    query = request.GET.copy()
    for name, value in changes.items():
        if value is None:
            query.pop(name, None)
        else:
            query[name] = str(value)
    return f"?{query.urlencode()}"


@template_filter
@pure
def linebreaks(text: str) -> str:
    return defaultfilters.linebreaks_filter(text)


@template_filter
@pure
def percent(share: float) -> str:
    return f"{share:.0%}"
