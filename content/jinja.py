from content.display import title_for
from runtime.templating.registry import template_global

template_global(title_for)
