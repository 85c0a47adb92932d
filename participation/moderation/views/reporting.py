"""Reporting, and passing an item that one cannot view. Both are open to every visitor."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from content.comments.models import Comment
from content.display import item_or_404
from content.models import Item
from content.visibility import is_veiled
from members.visitors import Request, stored_visitor
from participation.moderation.forms import ReportForm
from participation.moderation.reporting import report
from runtime.refusals import Refusal
from voting.next_item import skip
from voting.rounds import Round

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
def report_item(request: Request, item_id: int) -> HttpResponse:
    item = item_or_404(item_id)
    return _ask_for_report(request, item) or _move_on(request, item)


@form_page
def report_comment(request: Request, comment_id: int) -> HttpResponse:
    comment = get_object_or_404(Comment.objects.visible_to(None), pk=comment_id)
    item = item_or_404(comment.item_id)
    return _ask_for_report(request, item, comment) or redirect("comments:thread", item.pk)


@require_POST
def cannot_view(request: Request, item_id: int) -> HttpResponse:
    """Skip the item. Moderators are not told, since the item is seldom at fault."""
    return _move_on(request, item_or_404(item_id))


def _ask_for_report(
    request: Request, item: Item, comment: Comment | None = None
) -> HttpResponse | None:
    """Return the page with the form, or None once the report has been stored."""
    form = ReportForm(request.POST if request.method == "POST" else None)
    status = 400 if form.errors else 200
    try:
        if form.is_valid():
            report(request, comment or item, **form.cleaned_data)
            messages.success(request, _("Thank you! A moderator will look at it."))
            return None
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        status = refusal.status
    context = {
        "form": form,
        "item": item,
        "comment": comment,
        "veiled": is_veiled(item, request.visitor.preferences),
        "round": Round.of(request, item),
    }
    return render(request, "moderation/report.html", context, status=status)


def _move_on(request: Request, item: Item) -> HttpResponse:
    skip(stored_visitor(request), item.pk)
    return redirect(Round.of(request, item))
