from base64 import b64encode
from io import BytesIO
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBadRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from content.display import item_or_404, items_for
from content.merges import family, kept_ids
from content.models import Item
from content.subjects import preferred_subjects
from content.visibility import may_open, visible_items
from members.models import Member
from members.trust import ask_to_sign_in, member_required
from members.visitors import Request
from participation.captions.drawing import Caption, letter
from participation.captions.forms import LetteringForm, PhotoForm, PostCaptionForm
from participation.captions.posting import (
    NARROWEST,
    NOT_SUITABLE,
    can_caption,
    post_caption,
    post_photo,
    prepare_photo,
    preview_of,
)
from participation.posting import holding
from participation.posting.adding import count_attempt, message_about
from participation.posting.receiving import refusal_of_file
from participation.posting.submissions import Posted
from participation.reposts.check import flag_reposts
from runtime.limits import MINUTE, RateLimit

CAPTIONS_PER_PAGE = 24
PREVIEWS = RateLimit("caption previews", 300, MINUTE)

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
def caption(request: Request, item_id: int) -> HttpResponseBase:
    """Anyone sees a picture's captions, and a member can add one."""
    original = _original_of(item_or_404(item_id))
    if not can_caption(original):
        raise Http404(NOT_SUITABLE)
    form = PostCaptionForm(
        request.POST if request.method == "POST" else None,
        # Capitals would cover the words that it has.
        initial={"subject": original.subject.slug, "in_bar": bool(original.picture_text)},
    )
    layer = ""
    if form.is_bound and not request.member:
        return ask_to_sign_in(request)
    if request.member and form.is_valid():
        try:
            if "preview" in request.POST:
                size = (NARROWEST, NARROWEST * original.height // original.width)
                layer = _data_url("webp", _lettering(form.caption, size, request.member))
            else:
                subject = form.cleaned_data["subject"]
                posted = post_caption(original, form.caption, request.member, subject)
                return _after_posting(request, posted)
        except ValidationError as error:
            form.add_error(None, error)

    preferences = request.visitor.preferences
    captions = visible_items(preferences).filter(caption_of__in=family(original.pk))
    ids = captions.order_by("-score", "-pk").values_list("pk", flat=True)
    page = Paginator(ids, CAPTIONS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "original": original, "layer": layer, "page": page}
    return render(request, "captions/caption.html", context | {"captions": items_for(list(page))})


@form_page
@member_required
def photo(request: Request, member: Member) -> HttpResponse:
    subjects = preferred_subjects(request.visitor.preferences)
    theirs = [subject.slug for subject in subjects if subject.language == request.LANGUAGE_CODE]
    data = (request.POST, request.FILES) if request.method == "POST" else ()
    form = PhotoForm(*data)
    choices = dict(form.fields["subject"].choices)  # type: ignore[attr-defined]
    form.initial["subject"] = next((slug for slug in theirs if slug in choices), None)
    context = {"form": form, "held": request.POST.get("held", ""), "preview": ""}
    try:
        if form.is_bound and (posted := _post_or_preview(request, member, form, context)):
            return _after_posting(request, posted)
    except ValidationError as error:
        form.add_error(None, error)
    return render(request, "captions/photo.html", context)


@require_safe
@member_required
@cache_control(private=True, max_age=10 * MINUTE)
def lettering(request: Request, member: Member) -> HttpResponse:
    """The caption alone, which the page lays over the picture while the member types."""
    form = LetteringForm(request.GET)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    return HttpResponse(_lettering(form.caption, form.size, member), "image/webp")


def _original_of(item: Item) -> Item:
    """A new caption goes on the bare picture, for as long as that is published."""
    original_ids = [*kept_ids([item.caption_of_id]).values()] if item.caption_of_id else []
    return next(filter(can_caption, items_for(original_ids)), item)


def _post_or_preview(
    request: Request, member: Member, form: PhotoForm, context: dict[str, Any]
) -> Posted | None:
    """The photo is held from the first try on, so that it need not be sent again."""
    is_valid = form.is_valid()
    if refusal := refusal_of_file(request):
        raise refusal
    upload, ticket = form.cleaned_data.get("file"), context["held"]
    if not (upload or ticket):
        raise ValidationError(_("Choose a photo first."), code="nothing")
    count_attempt(member)
    context["held"] = ""
    with upload.file if upload else holding.open_held(ticket, member) as file:
        background = prepare_photo(file)
        context["held"] = ticket = holding.hold(file, member) if upload else ticket
    if not is_valid:
        return None
    if "preview" in request.POST:
        context["preview"] = _data_url("jpeg", preview_of(background, form.caption))
        return None
    subject, mature = form.cleaned_data["subject"], form.cleaned_data["mature"]
    posted = post_photo(background, form.caption, member, subject, mature=mature)
    holding.release(ticket, member)
    if not posted.duplicate:
        flag_reposts([posted.item.pk])
    return posted


def _after_posting(request: Request, posted: Posted) -> HttpResponse:
    if not may_open(posted.item, request.member):
        raise ValidationError(_("Somebody has sent this very item already."), code="duplicate")
    level = messages.INFO if posted.duplicate else messages.SUCCESS
    messages.add_message(request, level, message_about(posted))
    return redirect(posted.item)


def _lettering(caption: Caption, size: tuple[int, int], member: Member) -> bytes:
    PREVIEWS.hit(member.pk)
    content = BytesIO()
    letter(caption, size).layer.save(content, "WEBP", lossless=True, quality=20, method=1)
    return content.getvalue()


def _data_url(format: str, content: bytes) -> str:
    return f"data:image/{format};base64,{b64encode(content).decode()}"
