"""The pages on which members make, show and revoke invitations."""

import segno
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from members.models import Member, SiteSettings
from members.trust import may_vouch, member_required
from members.visitors import Request
from participation.invitations.forms import InvitationForm
from participation.invitations.inviting import invite
from participation.invitations.models import Invitation
from runtime.reversing import absolute_url

PERSONAL_DAYS = 30

form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
@member_required
def index(request: Request, member: Member) -> HttpResponse:
    SiteSettings.refresh()  # The set-up page leads here, and has just named the site.
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect("invitations:show", invite(member, **form.cleaned_data).pk)
    context = {
        "form": form,
        "invitations": _usable_of(member).order_by("-pk"),
        "invitees": member.invitees.filter(member__is_active=True).select_related("member"),
        "may_vouch": may_vouch(member),
    }
    return render(request, "invitations/index.html", context)


@form_page
@member_required
def personal(request: Request, member: Member, author_id: int) -> HttpResponse:
    if not member.is_superuser:
        raise PermissionDenied
    author = get_object_or_404(Member, pk=author_id, is_unclaimed=True, is_active=True)
    invitation = _usable_of(member).filter(author=author).first()
    if not invitation and request.method != "POST":
        return render(request, "invitations/personal.html", {"author": author})
    invitation = invitation or invite(member, author=author, days=PERSONAL_DAYS)
    return redirect("invitations:show", invitation.pk)


@require_safe
@member_required
def show(request: Request, member: Member, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(_usable_of(member), pk=invitation_id)
    link = absolute_url(request, invitation.get_absolute_url())
    qr_code = segno.make_qr(link).svg_data_uri(scale=8, light="#fff")
    context = {"invitation": invitation, "link": link, "qr_code": qr_code}
    return render(request, "invitations/show.html", context)


@require_POST
@member_required
def revoke(request: Request, member: Member, invitation_id: int) -> HttpResponse:
    get_object_or_404(member.invitations, pk=invitation_id).delete()
    messages.success(request, _("The link no longer works."))
    return redirect("invitations:index")


def _usable_of(member: Member) -> QuerySet[Invitation]:
    return Invitation.objects.usable().filter(inviter=member).select_related("author")
