"""Finding, making and naming topics."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction
from django.db.models import ProtectedError, Q
from django.db.models.functions import Length
from django.utils import translation
from django.utils.translation import gettext as _

from directory.models import LABELS, LONGEST_NAME, TOPICS, Topic
from recommend.text import fold
from runtime import revisions
from runtime.languages import translated_name_fields
from runtime.local_caches import LocalCache

DEEPEST = 16
MOST_CHOICES = 300

_choices: LocalCache[dict[str, list[tuple[int, str]]]] = LocalCache(lambda _: {}, follows=TOPICS)


def topic_at(path: str | Sequence[str], translations: Mapping[str, str] | None = None) -> Topic:
    """The topic at a path such as `Animals/Cats`, made if need be. ValueError says what is wrong.

    `translations` has the same path by language code. It fills in the names that are missing.
    """
    names = _names(path)
    translated = {code: _names(other) for code, other in (translations or {}).items()}
    if any(len(others) != len(names) for others in translated.values()):
        raise ValueError(_("A translated path must have as many parts as the original."))
    topic = None
    for depth, name in enumerate(names):
        topic = add_topic(topic, name, {code: others[depth] for code, others in translated.items()})
    assert topic is not None
    return topic


def find_topic(path: str) -> Topic | None:
    topic = None
    for name in _names(path):
        if (topic := child_named(topic, name)) is None:
            break
    return topic


def add_topic(
    parent: Topic | None, name: str, translations: Mapping[str, str], topic_id: int | None = None
) -> Topic:
    """The parent's sub-topic of that name, in any language, made if need be."""
    topic = child_named(parent, name)
    if topic and translations.keys() <= topic.translations.keys():
        return topic
    with transaction.atomic():
        revisions.advance(TOPICS)  # Its lock lets one change to the tree through at a time.
        parent = parent and Topic.objects.get(pk=parent.pk)
        if parent and len(parent.line) >= DEEPEST:
            raise ValueError(_("Topics can be at most %d levels deep.") % DEEPEST)
        topic = child_named(parent, name) or _unsaved(parent, name)
        topic.pk = topic.pk or topic_id
        # Siblings must stay distinct, so a name that another has is left out.
        free = {
            code: other
            for code, other in translations.items()
            if not namesake(parent, [other], topic)
        }
        _name(topic, topic.name, {**free, **topic.translations})
    return topic


@transaction.atomic
def add_topics(paths: Sequence[tuple[str, ...]]) -> dict[tuple[str, ...], int]:
    """`topic_at` in bulk, at two queries a level. The paths are clean names, DEEPEST at most."""
    revisions.advance(TOPICS)
    topics: dict[tuple[str, ...], Topic] = {}
    for depth in range(1, max(map(len, paths), default=0) + 1):
        wanted = {
            step: _unsaved(topics.get(step[:-1]), step[-1])
            for step in dict.fromkeys(path[:depth] for path in paths if len(path) >= depth)
        }
        keys = {topic.key for topic in wanted.values()}
        known = _by_name({topic.lineage for topic in wanted.values()}, keys)
        for step, topic in wanted.items():
            topics[step] = known.setdefault((topic.lineage, topic.key), topic)
        Topic.objects.bulk_create([topic for topic in known.values() if topic.pk is None])
    return {path: topics[path].pk for path in paths}


def rename_topic(topic: Topic, name: str, translations: Mapping[str, str]) -> None:
    with transaction.atomic():
        revisions.advance(TOPICS)
        topic.refresh_from_db()
        check_names_free(topic.parent, [name, *translations.values()], topic)
        # Names in a language that the site has dropped are kept, should it come back.
        offered = translated_name_fields()
        kept = {code: old for code, old in topic.translations.items() if code not in offered}
        _name(topic, name, {**kept, **translations})


def set_keywords(topic: Topic, keywords: str) -> None:
    """Words that point to the topic. They let the classifier file there before it has examples."""
    topic.keywords = " ".join(dict.fromkeys(keywords.replace(",", " ").split()))
    with transaction.atomic():
        revisions.advance(TOPICS)
        topic.save(update_fields=["keywords"])
        revisions.advance(LABELS)


def child_named(parent: Topic | None, name: str) -> Topic | None:
    lineage, key = parent.children_lineage if parent else "/", name_key(clean_name(name))
    return _by_name({lineage}, {key}).get((lineage, key))


def namesake(parent: Topic | None, names: Iterable[str], but: Topic | None) -> Topic | None:
    """Another sub-topic of the parent that has one of these names, in any language."""
    found = (child_named(parent, name) for name in names)
    return next((topic for topic in found if topic and topic != but), None)


def check_names_free(parent: Topic | None, names: Iterable[str], but: Topic | None) -> None:
    if namesake(parent, names, but):
        raise ValueError(_("There is a topic of that name there already."))


def sorted_children(parent: Topic | None) -> list[Topic]:
    """By their names in the page's language."""
    return sorted(Topic.objects.filter(parent=parent), key=lambda child: name_key(str(child)))


def drop_empty_topics(topic_ids: Iterable[int]) -> None:
    """Delete those of the topics and their ancestors that hold nothing."""
    lines = {pk for topic in Topic.objects.in_bulk(topic_ids).values() for pk in topic.line}
    for topic in sorted(Topic.objects.in_bulk(lines).values(), key=lambda each: -len(each.line)):
        delete_if_empty(topic)


def delete_if_empty(topic: Topic) -> bool:
    try:
        with transaction.atomic():
            revisions.advance(TOPICS)
            topic.delete()
            revisions.advance(LABELS)
    except ProtectedError:
        return False
    return True


def topic_paths(topic_ids: Iterable[int] | None = None, *, local: bool = False) -> dict[int, str]:
    """`Animals/Cats` by id, for the given topics or all. With `local`, in the page's language."""
    wanted = known = Topic.objects.in_bulk(topic_ids)
    if above := {pk for topic in wanted.values() for pk in topic.line} - set(wanted):
        known = wanted | Topic.objects.in_bulk(above)
    names = {pk: str(topic) if local else topic.name for pk, topic in known.items()}
    return {pk: "/".join(names.get(step, "") for step in wanted[pk].line) for pk in wanted}


def topic_choices() -> list[tuple[int, str]]:
    """For a menu. Of a large tree it offers the upper levels."""
    by_language, language = _choices.get(), translation.get_language()
    if language not in by_language:
        upper = Topic.objects.order_by(Length("lineage"), "pk").values_list("pk", flat=True)
        paths = topic_paths(list(upper[:MOST_CHOICES]), local=True)
        by_language[language] = sorted(paths.items(), key=lambda pair: fold(pair[1]).split("/"))
    return by_language[language]


def clean_name(typed: str) -> str:
    name = " ".join(typed.replace("/", "-").split())
    if not name_key(name) or not name.replace("\u200d", "").isprintable():  # Emoji hold joiners.
        raise ValueError(_("A topic needs a name of visible characters."))
    if len(name) > LONGEST_NAME:
        raise ValueError(_("A topic's name can have at most %d characters.") % LONGEST_NAME)
    return name


def _names(path: str | Sequence[str]) -> list[str]:
    parts = path.split("/") if isinstance(path, str) else path
    names = [clean_name(part) for part in parts if part.strip()]
    if not names:
        raise ValueError(_("A topic needs a name of visible characters."))
    if len(names) > DEEPEST:
        raise ValueError(_("Topics can be at most %d levels deep.") % DEEPEST)
    return names


def _by_name(lineages: set[str], keys: set[str]) -> dict[tuple[str, str], Topic]:
    """Topics by lineage and folded name: those with these keys, and all that are translated."""
    wanted = Q(key__in=keys) | ~Q(translations={})
    topics = list(Topic.objects.filter(wanted, lineage__in=lineages).order_by("-pk"))
    translated = {
        (topic.lineage, name_key(name)): topic
        for topic in topics
        for name in topic.translations.values()
    }
    return translated | {(topic.lineage, topic.key): topic for topic in topics}


def _unsaved(parent: Topic | None, name: str) -> Topic:
    lineage = parent.children_lineage if parent else "/"
    return Topic(parent=parent, lineage=lineage, name=name, key=name_key(name))


def _name(topic: Topic, name: str, translations: Mapping[str, str]) -> None:
    topic.name = clean_name(name)
    topic.key = name_key(topic.name)
    topic.translations = {code: clean_name(other) for code, other in translations.items()}
    topic.save()
    revisions.advance(LABELS)  # The classifier learns names too.


def name_key(name: str) -> str:
    return fold(name).strip()[: 2 * LONGEST_NAME]
