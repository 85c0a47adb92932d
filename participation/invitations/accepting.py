"""The page that an invitation's link opens."""

from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from members.emails import set_email
from members.models import Member
from members.visitors import Request
from participation.invitations import inviting
from participation.invitations.forms import JoinForm
from participation.invitations.models import Invitation
from runtime.client_ips import client_key
from runtime.limits import HOUR, RateLimit

# A whole class may join from one IP, and some will need several tries.
ATTEMPTS = RateLimit("joining", 300, HOUR)


@login_not_required
@sensitive_post_parameters("password1")
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: Request, key: str) -> HttpResponse:
    usable = Invitation.objects.usable().select_related("inviter", "author")
    invitation = usable.filter(key=key).first()
    if request.member and not (invitation and invitation.author):
        messages.info(request, _("You are a member already."))
        return redirect("voting:home")
    if invitation is None:
        context = {"message": inviting.UNUSABLE}
        return render(request, "invitations/unusable.html", context, status=404)
    if request.member and invitation.author:
        return _take_over(request, invitation, invitation.author, request.member)

    form = JoinForm(invitation.author, request.POST if request.method == "POST" else None)
    if form.is_bound:
        ATTEMPTS.hit(client_key(request))
    if not form.is_valid():
        return render(request, "invitations/join.html", {"invitation": invitation, "form": form})
    typed = form.cleaned_data
    member = inviting.sign_up(invitation, typed["username"], typed["password1"])
    next_url = _after_claiming(request) if invitation.author else reverse("voting:home")
    response: HttpResponse = perform_login(request, member, redirect_url=next_url)
    set_email(request, member, typed["email"])
    return response


def _take_over(
    request: Request, invitation: Invitation, author: Member, member: Member
) -> HttpResponse:
    if request.method != "POST" or "take_over" not in request.POST:
        return render(request, "invitations/take_over.html", {"author": author})
    inviting.take_over(invitation, author, member)
    return redirect(_after_claiming(request))


def _after_claiming(request: Request) -> str:
    messages.success(request, _("Your posts are yours again. Have you got a new one?"))
    return reverse("posting:add")
