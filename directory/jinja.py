from functools import lru_cache

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from content.models import Item
from directory.models import Filing, Topic
from directory.topics import topic_choices
from runtime.queries import fetch
from runtime.templating.registry import template_global


@template_global
def topics_of(item: Item) -> list[Topic]:
    """Plain SQL, since it is on the vote's path."""
    rows = fetch(
        "SELECT topic.id, topic.name, topic.greek_name FROM directory_filing AS filing "
        "JOIN directory_topic AS topic ON topic.id IN (filing.topic_id, filing.second_topic_id) "
        "WHERE filing.item_id = %s ORDER BY topic.id <> filing.topic_id",
        [item.pk],
    )
    return [Topic(pk=pk, name=name, greek_name=greek_name) for pk, name, greek_name in rows]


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
