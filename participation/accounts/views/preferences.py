from dataclasses import replace

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from members.visitors import Request, change_preferences, stored_visitor
from participation.accounts.preferences import PreferencesForm


@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: Request) -> HttpResponse:
    current = request.visitor.preferences
    if not current.language and settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
        current = replace(current, language=request.LANGUAGE_CODE)
    form = PreferencesForm(current, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/preferences.html", {"form": form})
    change_preferences(stored_visitor(request), **form.choices())
    with translation.override(request.visitor.preferences.language or request.LANGUAGE_CODE):
        messages.success(request, _("Saved."))
    response = redirect("accounts:preferences")
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    return response
