from functools import lru_cache

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from content.models import Item
from directory.models import Filing, Topic
from directory.topics import topic_choices
from runtime.templating.registry import template_global


@template_global
def topics_of(item: Item) -> list[Topic]:
    """Its topic, and then its second one."""
    filing = Filing.objects.select_related("topic", "second_topic").filter(item=item).first()
    return [topic for topic in (filing.topic, filing.second_topic) if topic] if filing else []


@template_global
def can_be_filed(item: Item) -> bool:
    """The worker has seen the item, and there are topics to choose from."""
    return bool(topic_choices()) and Filing.objects.filter(item=item).exists()


@template_global
def topic_path_options() -> SafeString:
    return _as_options(tuple(topic_choices()))


@lru_cache(maxsize=4)
def _as_options(choices: tuple[tuple[int, str], ...]) -> SafeString:
    return format_html_join("", '<option value="{}">', ([path] for _, path in choices))
