"""The editors' queue, a document at a time, and how accurate the classifier is."""

import re
from dataclasses import dataclass, field

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, Sum
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from directory.documents import DocumentKind, kind_of
from directory.filing import settle, version_of
from directory.forms import DecisionForm
from directory.models import DirectorySettings, Filing, Link, Topic
from directory.queue import COUNTED, document_at, queued
from directory.suggesting import suggest_topics
from directory.topics import topic_paths
from members.models import Member
from members.trust import moderator_required
from members.visitors import Request
from runtime.refusals import Refusal

TOPICS_PER_PAGE = 50


@dataclass
class Option:
    topic_id: int
    path: str
    notes: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)


@require_safe
@moderator_required
def first(request: Request, editor: Member) -> HttpResponse:
    skipped, places = _skipped(request), queued()
    document = document_at(places[skipped]) if skipped < len(places) else None
    if skipped and not document:
        return redirect("directory:queue")
    return _show(request, document, DecisionForm(), len(places))


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def review(request: Request, editor: Member, kind: DocumentKind, pk: int) -> HttpResponse:
    if (document := document_at((kind.model, pk))) is None:
        raise Http404
    form = DecisionForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _show(request, document, form, len(queued()))
    topic = form.cleaned_data["topic"] or form.cleaned_data["path"]
    queue = reverse("directory:queue")
    try:
        settle(document, topic, editor, request.POST.get("seen"))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(f"{queue}?skip={_skipped(request)}")
    return redirect(f"{queue}?skip={_skipped(request)}&last={kind.name}-{pk}")


@require_safe
@moderator_required
def accuracy(request: Request, editor: Member) -> HttpResponse:
    tried = Topic.objects.filter(Q(held_out__gt=0) | Q(reviewed__gt=0))
    page = Paginator(tried.order_by("-held_out", "pk"), TOPICS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    paths = topic_paths([topic.pk for topic in page], local=True)
    counts = ("held_out", "held_out_right", "reviewed", "reviewed_right")
    context = {
        "page": page,
        "rows": [(paths.get(topic.pk, ""), topic) for topic in page],
        "totals": tried.aggregate(*map(Sum, counts)),
        "method": DirectorySettings.current().method,
    }
    return render(request, "directory/accuracy.html", context)


def _show(
    request: Request, document: Filing | Link | None, form: DecisionForm, length: int
) -> HttpResponse:
    context = {"form": form, "length": length, "uncounted": length == COUNTED}
    if last := re.fullmatch(r"(item|link)-([0-9]{1,18})", request.GET.get("last", "")):
        context["last_url"] = reverse(f"directory:review_{last[1]}", args=[last[2]])
    if document:
        form.fields["path"].widget.attrs["data-key"] = "t"
        context |= {
            "document": document,
            "action": reverse(f"directory:review_{kind_of(document).name}", args=[document.pk]),
            "seen": version_of(document),
            "options": _options(document),
            "skipped": _skipped(request),
        }
    return render(request, "directory/queue.html", context, status=400 if form.errors else 200)


def _options(document: Filing | Link) -> list[Option]:
    """The topics to offer. The present one comes first, so that the same key always confirms it."""
    notes = [(document.topic_id, _("filed here")), (document.proposed_topic_id, _("proposed"))]
    paths = topic_paths([topic_id for topic_id, _note in notes if topic_id], local=True)
    options: dict[int, Option] = {}
    for topic_id, note in notes:
        if topic_id and topic_id in paths:
            options.setdefault(topic_id, Option(topic_id, paths[topic_id])).notes.append(note)
    for guess in suggest_topics(document.text):
        option = options.setdefault(guess.topic_id, Option(guess.topic_id, guess.path))
        option.notes.append(_("%(percent)d%% likely") % {"percent": guess.percent})
        option.words = guess.words
    return list(options.values())


def _skipped(request: Request) -> int:
    typed = request.GET.get("skip", "")
    return int(typed) if re.fullmatch("[0-9]{1,2}", typed) else 0
