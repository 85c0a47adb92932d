from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from members.forms import TokenForm
from members.models import Member
from members.tokens import create_token, secret_for_form
from members.trust import member_required
from members.visitors import Request


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def tokens(request: Request, member: Member) -> HttpResponse:
    form, secret = TokenForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        # No redirect, since the secret would have to be stored somewhere on the way.
        secret = secret_for_form(member, request.POST.urlencode())
        create_token(member, form.cleaned_data["name"], secret)
        form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": member.api_tokens.order_by("-pk")}
    return render(request, "members/tokens.html", context)


@require_POST
@member_required
def revoke(request: Request, member: Member, token_id: int) -> HttpResponse:
    get_object_or_404(member.api_tokens, pk=token_id).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("members:tokens")
