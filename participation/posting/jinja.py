from participation.posting.adding import message_about
from participation.posting.contributors import top_contributors
from runtime.templating.registry import template_global

template_global(top_contributors)


template_global(message_about)
