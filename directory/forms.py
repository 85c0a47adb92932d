from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from directory.addresses import LONGEST_ADDRESS, clean_address
from directory.models import LONGEST_NAME, Topic
from directory.topics import DEEPEST, find_topic, topic_choices
from runtime.converters import LARGEST_ID


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise forms.ValidationError(str(error)) from error


class TopicField(forms.IntegerField):
    """A menu of topics, which cleans to a Topic or None. Any topic's id is accepted."""

    def __init__(self, *, unchosen: object = _("Let Freddy choose"), **options: Any) -> None:
        menu = forms.Select(choices=lambda: [("", unchosen), *topic_choices()])  # type: ignore[arg-type]
        options.setdefault("label", _("Topic"))
        options.setdefault("required", False)
        super().__init__(widget=menu, **options)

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
    address = forms.CharField(
        label=_("Address"),
        max_length=LONGEST_ADDRESS,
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

    def clean_address(self) -> str:
        with as_form_error():
            return clean_address(self.cleaned_data["address"])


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
    greek_name = forms.CharField(label=_("Name in Greek"), max_length=LONGEST_NAME, required=False)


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
