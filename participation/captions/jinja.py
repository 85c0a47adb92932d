from participation.captions.posting import can_caption
from runtime.templating.registry import template_global

template_global(can_caption)
