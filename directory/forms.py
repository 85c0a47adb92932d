from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import get_language_info
from django.utils.translation import gettext_lazy as _

from directory.link_urls import LONGEST_URL, clean_url
from directory.models import LONGEST_NAME, Topic
from directory.topics import DEEPEST, find_topic, topic_choices
from runtime.converters import LARGEST_ID
from runtime.languages import translated_name_fields

Pairs = tuple[tuple[Any, Any], ...]


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise forms.ValidationError(str(error)) from error


class TopicMenu(forms.Select):
    """A select of topics whose HTML is cached, since hundreds of options are slow to render."""

    def __init__(self, unchosen: object) -> None:
        super().__init__()
        self.unchosen = unchosen
        # Offered last, if they lie below the levels that a large tree's menu lists.
        self.suggested: Pairs = ()

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices = dict([("", str(self.unchosen)), *topic_choices(), *self.suggested])
        chosen = str(value) if str(value) in map(str, choices) else ""
        attributes = self.build_attrs(self.attrs, attrs)
        return _select(name, chosen, tuple(attributes.items()), tuple(choices.items()))


@lru_cache(maxsize=32)
def _select(name: str, chosen: str, attributes: Pairs, choices: Pairs) -> SafeString:
    return forms.Select(dict(attributes), choices).render(name, chosen)


class TopicField(forms.IntegerField):
    """A menu of topics, which cleans to a Topic or None. Any topic's id is accepted."""

    def __init__(self, *, unchosen: object = _("Let Freddy choose"), **options: Any) -> None:
        options.setdefault("label", _("Topic"))
        options.setdefault("required", False)
        super().__init__(widget=TopicMenu(unchosen), **options)

    def clean(self, value: Any) -> Topic | None:
        topic_id = super().clean(value)
        if topic_id is None:
            return None
        if 0 < topic_id <= LARGEST_ID and (topic := Topic.objects.filter(pk=topic_id).first()):
            return topic
        raise forms.ValidationError(_("There is no such topic."))


class TopicPathField(forms.CharField):
    """A typed path such as Animals/Cats, which cleans to a Topic or None."""

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"list": "topic-paths", "autocomplete": "off"})
        super().__init__(max_length=DEEPEST * (LONGEST_NAME + 1), widget=widget, **options)

    def clean(self, value: Any) -> Topic | None:
        if not (path := super().clean(value)):
            return None
        with as_form_error():
            if topic := find_topic(path):
                return topic
        raise forms.ValidationError(_("There is no such topic."))


class LinkForm(forms.Form):
    url = forms.CharField(
        label=_("Address"),
        max_length=LONGEST_URL,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "off"}),
    )
    title = forms.CharField(label=_("Title"), max_length=200)
    description = forms.CharField(
        label=_("What is there?"),
        max_length=500,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    topic = TopicField()

    def clean_url(self) -> str:
        with as_form_error():
            url = clean_url(self.cleaned_data["url"])
        # A single word is a fine host name in a bookmark, but no visitor could open it.
        if not {".", ":"} & set(urlsplit(url).hostname or ""):
            raise forms.ValidationError(_("That is not a web address."))
        return url


class DisputeForm(forms.Form):
    topic = TopicField(label=_("Where does it belong?"), unchosen=_("I am not sure"))


class DecisionForm(forms.Form):
    """An editor presses a topic's button, types a path, or keeps the document out."""

    topic = TopicField()
    path = TopicPathField(label=_("Another topic"), required=False)
    keep_out = forms.BooleanField(required=False)

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error("path", _("Choose a topic."))


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for code, field in translated_name_fields().items():
            language = get_language_info(code)["name_translated"]
            self.fields[field] = forms.CharField(
                label=_("Name in %(language)s") % {"language": language},
                max_length=LONGEST_NAME,
                required=False,
            )

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        for field, name in list(typed.items()):
            if "/" in name:
                message = _("A name cannot hold “/”, which leads from a topic to its sub-topic.")
                self.add_error(field, message)
        names = {code: typed.get(field) for code, field in translated_name_fields().items()}
        translations = {code: name for code, name in names.items() if name}
        return {"name": typed.get("name"), "translations": translations}


class KeywordsForm(forms.Form):
    keywords = forms.CharField(
        label=_("Words that point to this topic"),
        help_text=_("They help the classifier while the topic has few examples."),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )


class MoveForm(forms.Form):
    parent = TopicPathField(
        label=_("New parent"), help_text=_("Leave it empty for the top level."), required=False
    )


class MergeForm(forms.Form):
    target = TopicPathField(label=_("Merge into"))
