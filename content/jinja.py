from content.ascii_art import is_ascii_art
from content.dates import day_tag
from content.display import title_for
from content.visibility import veil_of
from runtime.templating.registry import template_global

template_global(day_tag)
template_global(is_ascii_art)
template_global(title_for)
template_global(veil_of)
