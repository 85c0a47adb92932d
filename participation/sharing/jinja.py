from participation.sharing.previews import preview_of
from runtime.templating.registry import template_global

template_global(preview_of)
