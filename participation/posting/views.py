from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from content.display import item_or_404
from content.models import Item, Status
from content.reading.models import READ_KINDS, Reading
from content.visibility import may_manage
from members.models import Member
from members.trust import member_required, needs_approval
from members.visitors import Request
from participation.posting import editing
from participation.posting.correcting import correct_words
from participation.posting.forms import EditForm, WordsForm
from voting.deleting import delete_items

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
@member_required
def edit(request: Request, member: Member, item_id: int) -> HttpResponse:
    item = _own_item(member, item_id)
    if request.method == "POST":
        form = EditForm(request.POST)
        try:
            if form.is_valid():
                subject = form.cleaned_data["subject"] or item.subject
                item = editing.edit(item, form.draft(), subject, member)
                return _after_saving(request, item)
        except ValidationError as error:
            form.add_error(None, error)
    else:
        form = EditForm(initial=vars(item) | {"subject": item.subject.slug})
    context = {"form": form, "item": item, "needs_approval": needs_approval(member)}
    return render(request, "posting/edit.html", context)


@form_page
@member_required
def words(request: Request, member: Member, item_id: int) -> HttpResponse:
    item = get_object_or_404(Item, pk=item_id, kind__in=READ_KINDS)
    if not may_manage(member, item):
        item_or_404(item_id, member)
        raise PermissionDenied
    data = request.POST if request.method == "POST" else None
    form = WordsForm(data, initial={"words": item.picture_text})
    try:
        if form.is_valid():
            text, before = form.cleaned_data["words"], request.POST.get("before", "")
            return _after_saving(request, correct_words(item, text, before, member))
    except ValidationError as error:
        form.add_error(None, error)
    context = {
        "form": form,
        "item": item,
        "reading": Reading.objects.filter(item=item).first(),
        "needs_approval": needs_approval(member),
    }
    return render(request, "posting/words.html", context)


def _after_saving(request: Request, item: Item) -> HttpResponse:
    if item.status == Status.WAITING:
        messages.success(request, _("Saved. It waits for a moderator's approval."))
    else:
        messages.success(request, _("Saved."))
    return redirect(item)


@form_page
@member_required
def delete(request: Request, member: Member, item_id: int) -> HttpResponse:
    item = _own_item(member, item_id)
    if request.method != "POST":
        return render(request, "posting/delete.html", {"item": item})
    delete_items([item.pk])
    messages.success(request, _("It is deleted."))
    return redirect("posting:mine")


def _own_item(member: Member, item_id: int) -> Item:
    """Moderators have their own actions, which are logged and can be undone."""
    item = get_object_or_404(Item, pk=item_id)
    if item.uploader_id != member.pk:
        item_or_404(item_id, member)
        raise PermissionDenied
    return item
