from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from content.comments.forms import CommentForm
from content.comments.models import Comment
from content.comments.muting import has_muted
from content.comments.threads import shown_comments
from content.comments.writing import add_comment, delete_comment, edit_comment, parent_in
from content.display import item_or_404
from content.models import Item, Status
from content.visibility import is_veiled
from members.models import Member
from members.trust import member_required, needs_approval
from members.visitors import Request
from runtime.refusals import Refusal

PAGE_SIZE = 15


@require_safe
def thread(request: Request, item_id: int) -> HttpResponse:
    item = item_or_404(item_id, request.member)
    if item.pk != item_id:
        return redirect("comments:thread", item.pk)
    return _thread_page(request, item, CommentForm())


@require_safe
def find(request: Request, comment_id: int) -> HttpResponse:
    """Redirect to the comment's place in its thread, or with `reply` to the form under it."""
    visible = Comment.objects.visible_to(request.member)
    item = item_or_404(get_object_or_404(visible, pk=comment_id).item_id, request.member)
    page = visible.on(item).filter(pk__lt=comment_id).count() // PAGE_SIZE + 1
    query, place = {"page": page}, f"comment-{comment_id}"
    if "reply" in request.GET:
        query["reply"], place = comment_id, "write"
    return redirect(reverse("comments:thread", args=[item.pk], query=query, fragment=place))


@require_POST
@member_required
def add(request: Request, member: Member, item_id: int) -> HttpResponse:
    item, form, status = item_or_404(item_id, member), CommentForm(request.POST), 400
    try:
        if form.is_valid():
            text = form.cleaned_data["text"]
            return redirect(add_comment(item, member, text, _replied_id(request)))
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        status = refusal.status
    return _thread_page(request, item, form, status)


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def edit(request: Request, member: Member, comment_id: int) -> HttpResponse:
    comment = _own_comment(member, comment_id)
    typed = request.POST if request.method == "POST" else None
    form = CommentForm(typed, initial={"text": comment.text})
    status = 400 if form.errors else 200
    try:
        if form.is_valid():
            return redirect(edit_comment(comment, form.cleaned_data["text"]))
    except Refusal as refusal:
        form.add_error(None, refusal.message)
        status = refusal.status
    context = {"form": form, "comment": comment, "needs_approval": needs_approval(member)}
    return render(request, "comments/edit.html", context, status=status)


@require_POST
@member_required
def delete(request: Request, member: Member, comment_id: int) -> HttpResponse:
    comment = _own_comment(member, comment_id)
    delete_comment(comment)
    messages.success(request, _("Your comment is deleted."))
    if page := request.POST.get("from_mine"):
        return redirect(reverse("comments:mine", query={"page": page[:9]}))
    if comment.item.status in (Status.WAITING, Status.REMOVED):
        return redirect("voting:home")
    return redirect("comments:thread", comment.item_id)


def _thread_page(
    request: Request, item: Item, form: CommentForm, status: int = 200
) -> HttpResponse:
    member = request.member
    comments = Comment.objects.on(item).visible_to(member).select_related("author").order_by("pk")
    page = Paginator(comments, PAGE_SIZE).get_page(request.GET.get("page"))
    replying_to = parent_in(item, _replied_id(request))
    form.fields["text"].widget.attrs["autofocus"] = replying_to is not None and not form.errors
    context = {
        "item": item,
        "veiled": is_veiled(item, request.visitor.preferences),
        "page": page,
        "comments": shown_comments(list(page), comments, member),
        "replying_to": replying_to,
        "is_muted": member is not None and has_muted(member, item),
        "form": form,
        "needs_approval": member is not None and needs_approval(member),
    }
    return render(request, "comments/thread.html", context, status=status)


def _replied_id(request: Request) -> int | None:
    typed = request.POST.get("reply") or request.GET.get("reply", "")
    return int(typed) if typed.isdecimal() and len(typed) <= 18 else None


def _own_comment(member: Member, comment_id: int) -> Comment:
    """The member's own comment. Moderators use their own actions, which can be undone."""
    comment = get_object_or_404(Comment.objects.visible_to(member), pk=comment_id)
    if comment.author_id != member.pk:
        raise PermissionDenied
    return comment
