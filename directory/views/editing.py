"""Editors add, rename, move, merge and delete topics."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from directory.browsing import breadcrumbs
from directory.edits import Edit, path_of, record
from directory.forms import KeywordsForm, MergeForm, MoveForm, NameForm
from directory.merging import merge_topics
from directory.models import TOPICS, Topic
from directory.rearranging import delete_topic, move_topic
from directory.redirects import topic_or_404
from directory.starting_tree import add_starting_tree
from directory.topics import add_topic, check_names_free, child_named, rename_topic, set_keywords
from members.models import Member
from members.trust import moderator_required
from members.visitors import Request
from runtime import revisions

# Each change returns the topic to show next and what to say, or raises ValueError.
Done = tuple[Topic | None, str]


def _add(editor: Member, parent: Topic | None, name: str, translations: dict[str, str]) -> Done:
    check_names_free(parent, translations.values(), child_named(parent, name))
    topic = add_topic(parent, name, translations)
    record(editor, Edit.ADD, path_of(topic))
    return topic, _("The topic is ready.")


def _rename(editor: Member, topic: Topic, name: str, translations: dict[str, str]) -> Done:
    before = path_of(topic)
    rename_topic(topic, name, translations)
    record(editor, Edit.RENAME, before, path_of(topic))
    return topic, _("The topic was renamed.")


def _teach(editor: Member, topic: Topic, keywords: str) -> Done:
    set_keywords(topic, keywords)
    record(editor, Edit.TEACH, path_of(topic))
    return topic, _("The keywords were saved.")


def _move(editor: Member, topic: Topic, parent: Topic | None) -> Done:
    before = path_of(topic)
    move_topic(topic, parent)
    record(editor, Edit.MOVE, before, path_of(topic))
    return topic, _("The topic was moved.")


def _merge(editor: Member, topic: Topic, target: Topic) -> Done:
    if merge_topics(topic, target, editor.pk):
        return target, _("The topics were merged.")
    return target, _("The topics are being merged. That takes a minute or so.")


def _delete(editor: Member, topic: Topic) -> Done:
    path = path_of(topic)
    delete_topic(topic)
    record(editor, Edit.DELETE, path)
    return topic.parent, _("The topic was deleted.")


CHANGES: dict[str, tuple[type[forms.Form], Callable[..., Done]]] = {
    "add": (NameForm, _add),
    "rename": (NameForm, _rename),
    "teach": (KeywordsForm, _teach),
    "move": (MoveForm, _move),
    "merge": (MergeForm, _merge),
    "delete": (forms.Form, _delete),
}


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def edit(request: Request, editor: Member, topic_id: int | None = None) -> HttpResponse:
    """Without a topic, it only adds one at the top."""
    topic = None if topic_id is None else topic_or_404(topic_id)
    if topic and topic.pk != topic_id:
        messages.error(request, _("That topic has been merged into this one. Nothing was changed."))
        return redirect("directory:edit", topic.pk)
    context: dict[str, Any] = {"topic": topic, "ancestors": topic and breadcrumbs(topic)}
    for name in CHANGES if topic else ["add"]:
        form_class, change = CHANGES[name]
        posted = request.POST if request.POST.get("change") == name else None
        initial = vars(topic) | topic.translated_names if topic and name != "add" else None
        form = context[name] = form_class(posted, initial=initial, auto_id=f"{name}_%s")
        if form.is_valid():
            try:
                shown, message = change(editor, topic, *form.cleaned_data.values())
            except ValueError as error:
                form.add_error(None, str(error))
            else:
                messages.success(request, message)
                return redirect(shown or "directory:index")
    status = 400 if request.method == "POST" else 200
    return render(request, "directory/edit.html", context, status=status)


@require_POST
@moderator_required
def start(request: Request, editor: Member) -> HttpResponse:
    """Give a site without topics the starting tree."""
    with transaction.atomic():
        revisions.advance(TOPICS)  # Its lock keeps a second click waiting.
        if Topic.objects.exists():
            messages.info(request, _("The site has topics already, so nothing was changed."))
        else:
            for topic in add_starting_tree():
                record(editor, Edit.ADD, path_of(topic))
            messages.success(request, _("The topics are ready. Items will be filed in a moment."))
    return redirect("directory:index")
