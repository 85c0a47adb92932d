from content.display import title_for
from content.visibility import veil_of
from runtime.templating.registry import template_global

template_global(title_for)
template_global(veil_of)
