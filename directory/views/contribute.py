"""Views with which people suggest links, get topics for uploads, and report a wrong topic."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from content.display import title_for
from directory.documents import DocumentKind
from directory.filing import send_to_editors
from directory.forms import DisputeForm, LinkForm, TopicField
from directory.listing import NewLink, suggest_link
from directory.models import Filing, Link, LinkStatus, Review
from directory.suggesting import suggest_topics
from members.models import Member
from members.trust import member_required
from members.visitors import Request
from recommend.classify.tree import SURE
from runtime.client_ips import client_key
from runtime.limits import HOUR, RateLimit
from runtime.refusals import Refusal

DISPUTES = RateLimit("wrong-topic", 30, HOUR)


class _TopicForm(forms.Form):
    topic = TopicField()


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def add_link(request: Request, member: Member) -> HttpResponse:
    posted = request.method == "POST"
    form = LinkForm(request.POST if posted else None, initial={"topic": request.GET.get("topic")})
    status = 400 if posted else 200
    if form.is_valid():
        topic = form.cleaned_data.pop("topic")
        try:
            link = suggest_link(member, NewLink(**form.cleaned_data, topic_id=topic and topic.pk))
        except Refusal as refusal:
            form.add_error("url", refusal.message)
            status = refusal.status
        else:
            messages.success(request, _thanks_for(link))
            return redirect(topic or "directory:index")
    return render(request, "directory/add_link.html", {"form": form}, status=status)


def _thanks_for(link: Link) -> str:
    if link.status == LinkStatus.WAITING:
        return _("Thank you! An editor will look at your link.")
    if link.topic_id is None:
        return _("Thank you! Your link will appear once Freddy or an editor has found its topic.")
    return _("Thank you! Your link is in the directory.")


@require_POST
@member_required
def suggest_topic(request: Request, member: Member) -> HttpResponse:
    """The topic field again, with a sure suggestion chosen unless the member chose another."""
    text = "\n".join(request.POST.get(name, "") for name in ("title", "body", "description"))
    suggestion = next(iter(suggest_topics(text)), None)
    offered = str(suggestion.topic_id) if suggestion and suggestion.confidence > SURE else ""
    chosen = request.POST.get("topic", "")
    if chosen == request.POST.get("suggested_topic", ""):
        chosen = offered
    form = _TopicForm(initial={"topic": chosen})
    if suggestion:
        form.fields["topic"].widget.suggested = ((suggestion.topic_id, suggestion.path),)
    context = {"field": form["topic"], "suggestion": suggestion, "offered": offered}
    return render(request, "directory/suggested_topic.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def dispute(request: Request, kind: DocumentKind, pk: int) -> HttpResponse:
    """Anyone may say "wrong topic". An editor goes straight to putting it right."""
    document = get_object_or_404(kind.documents(), pk=pk)
    if request.member and request.member.can_moderate and request.method != "POST":
        return redirect(f"directory:review_{kind.name}", pk)
    form = DisputeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        DISPUTES.hit(client_key(request))
        send_to_editors(document, Review.DISPUTED, form.cleaned_data["topic"])
        messages.success(request, _("Thank you! An editor will look at it."))
        if isinstance(document, Filing):
            return redirect(document.item)
        return redirect(document.topic or "directory:index")
    title = str(document)
    if isinstance(document, Filing):
        title = title_for(document.item, request.visitor.preferences)
    context = {"form": form, "document": document, "title": title}
    return render(request, "directory/dispute.html", context, status=400 if form.errors else 200)
