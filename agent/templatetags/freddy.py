from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

from agent.encounter import Reaction, encounter_of
from runtime.local_caches import process_cache

register = template.Library()


@register.simple_tag(takes_context=True)
def freddy(context: template.Context) -> str:
    request = context.get("request")
    # A request that is refused early has not met the visitor middleware.
    if request is None or not hasattr(request, "visitor"):
        return _html(Reaction("smiling"), get_language())
    return _html(encounter_of(request).react(request), get_language())


@lru_cache(maxsize=2048)
def _html(reaction: Reaction, language: str) -> str:
    """`language` only keeps the template's translations apart in the cache."""
    return render_to_string("parts/freddy.html", {"remark": reaction})


process_cache(_html.cache_clear)
