from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.i18n import set_language

from members.emails import set_email, unconfirmed_email
from members.forms import EmailForm
from members.models import Member, SiteSettings
from members.trust import member_required
from members.unsent import take_kept_form
from members.visitors import Request, change_preferences, stored_visitor
from runtime.refusals import Refusal


@login_not_required
@require_POST
def language(request: Request) -> HttpResponse:
    """Switch language: in the preferences, or in a cookie if the visitor is not stored yet."""
    chosen = request.POST.get("language", "")
    if chosen not in SiteSettings.current().spoken_languages:
        raise Refusal(_("This site does not speak that language."))
    response = set_language(request)
    if request.member or request.visitor.pk is not None:
        change_preferences(stored_visitor(request), language=chosen)
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def change_email(request: Request, member: Member) -> HttpResponse:
    typed = request.POST if request.method == "POST" else None
    form = EmailForm(member, typed, initial={"email": unconfirmed_email(member) or member.email})
    if form.is_valid():
        set_email(request, member, form.cleaned_data["email"])
        if not unconfirmed_email(member):
            messages.success(request, _("Saved."))
        return redirect("accounts:data")
    return render(request, "account/email.html", {"form": form})


@require_safe
@member_required
def unsent(request: Request, member: Member) -> HttpResponse:
    return render(request, "members/unsent.html", {"form": take_kept_form(request)})
