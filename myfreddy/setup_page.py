from typing import Any

from allauth.account.utils import perform_login
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.hashers import make_password
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from members.emails import set_email
from members.forms import SignUpForm, SiteLanguagesField
from members.models import Access, Member, SiteSettings, time_zone_choices
from members.visitors import Request
from myfreddy.first_admin import has_admin, is_valid_code, set_up
from runtime.refusals import Refusal

WRONG_CODE = _("This set-up link is wrong or too old. Restart the site, and open the new one.")


class SetupForm(SignUpForm):
    code = forms.CharField(
        label=_("Set-up code"),
        help_text=_("What follows # in the link that the site printed when it started."),
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    site_name = forms.CharField(label=_("The site’s name"), max_length=60)
    languages = SiteLanguagesField()
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zone_choices,
        help_text=_("The site’s day, and today’s five, begin at midnight there."),
    )
    access = forms.ChoiceField(label=_("Who may come in"), choices=Access, widget=forms.RadioSelect)
    starter_pack = forms.BooleanField(
        label=_("Keep the jokes and pictures that came with the site"), required=False, initial=True
    )
    field_order = [
        "code", "username", "password1", "password2", "email",
        "site_name", "languages", "time_zone", "access", "starter_pack",
    ]  # fmt: skip


@login_not_required
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def setup(request: Request) -> HttpResponse:
    if has_admin():
        raise Http404
    site = SiteSettings.objects.first() or SiteSettings()
    initial = {"site_name": site.name, "languages": site.languages, "access": site.access}
    initial["time_zone"] = site.time_zone
    form = SetupForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_bound:
        form.fields["time_zone"].widget.attrs["data-follows-browser"] = True
    # First, or the form's errors would tell a stranger which names are taken.
    if form.is_bound and not is_valid_code(request.POST.get("code", "").strip()):
        raise Refusal(str(WRONG_CODE), status=403)
    if not form.is_valid():
        return render(request, "setup.html", {"form": form})

    typed: dict[str, Any] = form.cleaned_data
    admin = Member(username=typed["username"], password=make_password(typed["password1"]))
    site.name, site.languages, site.access = typed["site_name"], typed["languages"], typed["access"]
    site.time_zone = typed["time_zone"]
    set_up(admin, site, keep_starter_pack=typed["starter_pack"])
    response: HttpResponse = perform_login(
        request, admin, redirect_url=reverse("invitations:index")
    )
    set_email(request, admin, typed["email"])
    messages.success(
        request, _("Your site is ready. To bring your old chat along, open Admin in the menu.")
    )
    return response
