from django.utils.translation import get_language, get_language_info

from members.unsent import unsent_form
from runtime.templating.registry import pure, template_global

template_global(unsent_form)


@template_global
@pure
def other_languages(spoken: tuple[str, ...]) -> list[object]:
    """Django's facts about each language that the visitor can switch to."""
    current = get_language()
    return [get_language_info(code) for code in spoken if code != current]
