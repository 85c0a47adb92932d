"""The pages on which someone sees, downloads and erases what the site holds about them."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.forms import Form
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from content.favourites.saving import favourite_ids
from members.emails import unconfirmed_email
from members.forms import ConfirmingForm
from members.leaving import start_afresh
from members.models import Member
from members.trust import member_required
from members.visitors import Request
from participation.accounts import forgetting
from participation.accounts.download import data_of, files_of
from runtime.limits import HOUR, RateLimit
from voting.history import history_of

DOWNLOADS = RateLimit("downloads", 20, HOUR)


@require_safe
def overview(request: Request) -> HttpResponse:
    member = request.member
    context = {
        "vote_count": len(history_of(request.visitor)),
        "item_count": member.items.count() if member else 0,
        "has_files": member is not None and member.items.exclude(media_file="").exists(),
        "favourite_count": len(favourite_ids(request.visitor)),
        "unconfirmed": member and unconfirmed_email(member),
    }
    return render(request, "accounts/data.html", context)


@require_safe
def download(request: Request) -> StreamingHttpResponse:
    if request.member or request.visitor.pk is not None:
        DOWNLOADS.hit(request.visitor.key)
    return StreamingHttpResponse(
        data_of(request.visitor), "application/json", headers=_saved_as("data.json")
    )


@require_safe
@member_required
def download_files(request: Request, member: Member) -> StreamingHttpResponse:
    DOWNLOADS.hit(request.visitor.key)
    return StreamingHttpResponse(
        files_of(member), "application/zip", headers=_saved_as("files.zip")
    )


@login_not_required  # Someone may have voted before the site became private.
@require_http_methods(["GET", "HEAD", "POST"])
def forget(request: Request) -> HttpResponse:
    typed = request.POST if request.method == "POST" else None
    form = ConfirmingForm(request.member, typed) if request.member else Form(typed)
    if not form.is_valid():
        return render(request, "accounts/forget.html", {"form": form})
    is_done = forgetting.forget(request.visitor)
    logout(request)
    start_afresh(request)
    messages.success(
        request,
        _("Done. Freddy has never heard of you.")
        if is_done
        else _("You are being forgotten. There is a lot to erase, so it may take a few minutes."),
    )
    return redirect("voting:home")


def _saved_as(name: str) -> dict[str, str]:
    return {
        "Content-Disposition": f'attachment; filename="myfreddy-{name}"',
        "Cache-Control": "private, no-store",
    }
