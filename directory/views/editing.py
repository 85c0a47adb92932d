"""Editors add, rename, move, merge and delete topics."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from directory.browsing import breadcrumbs
from directory.forms import KeywordsForm, MergeForm, MoveForm, NameForm
from directory.merging import merge_topics
from directory.models import Topic
from directory.rearranging import move_topic
from directory.topics import add_topic, delete_if_empty, rename_topic, set_keywords
from members.models import Member
from members.trust import moderator_required
from members.visitors import Request

# Each change returns the topic to show next and what to say, or raises ValueError.
Done = tuple[Topic | None, str]


def _add(parent: Topic | None, name: str, greek_name: str) -> Done:
    return add_topic(parent, name, greek_name), _("The topic is ready.")


def _rename(topic: Topic, name: str, greek_name: str) -> Done:
    rename_topic(topic, name, greek_name)
    return topic, _("The topic was renamed.")


def _teach(topic: Topic, keywords: str) -> Done:
    set_keywords(topic, keywords)
    return topic, _("The keywords were saved.")


def _move(topic: Topic, parent: Topic | None) -> Done:
    move_topic(topic, parent)
    return topic, _("The topic was moved.")


def _merge(editor: Member, topic: Topic, target: Topic) -> Done:
    if merge_topics(topic, target, editor.pk):
        return target, _("The topics were merged.")
    return target, _("The topics are being merged. That takes a minute or so.")


def _delete(topic: Topic) -> Done:
    if not delete_if_empty(topic):
        raise ValueError(_("Only an empty topic can be deleted. Merge it into another instead."))
    return topic.parent, _("The topic was deleted.")


def _changes(editor: Member) -> dict[str, tuple[type[forms.Form], Callable[..., Done]]]:
    return {
        "add": (NameForm, _add),
        "rename": (NameForm, _rename),
        "teach": (KeywordsForm, _teach),
        "move": (MoveForm, _move),
        "merge": (MergeForm, partial(_merge, editor)),
        "delete": (forms.Form, _delete),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def edit(request: Request, editor: Member, topic_id: int | None = None) -> HttpResponse:
    """Without a topic, it only adds one at the top."""
    topic = None if topic_id is None else get_object_or_404(Topic, pk=topic_id)
    context: dict[str, Any] = {"topic": topic, "ancestors": topic and breadcrumbs(topic)}
    changes = _changes(editor)
    for name in changes if topic else ["add"]:
        form_class, change = changes[name]
        posted = request.POST if request.POST.get("change") == name else None
        initial = vars(topic) if topic and name != "add" else None
        form = context[name] = form_class(posted, initial=initial, auto_id=f"{name}_%s")
        if form.is_valid():
            try:
                shown, message = change(topic, *form.cleaned_data.values())
            except ValueError as error:
                form.add_error(None, str(error))
            else:
                messages.success(request, message)
                return redirect(shown or "directory:index")
    status = 400 if request.method == "POST" else 200
    return render(request, "directory/edit.html", context, status=status)
