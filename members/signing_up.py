from datetime import timedelta
from typing import Any

from allauth.account.views import SignupView
from django.http import HttpResponse
from django.utils import timezone

from members.forms import SignInForm
from members.models import Member
from runtime.refusals import Refusal

JUST_NOW = timedelta(minutes=5)


class SignUpView(SignupView):  # type: ignore[misc]
    """Signs in someone who sends the form again because the reply to it never reached them."""

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except Refusal:
            if signed_in := self._sign_in():
                return signed_in
            raise
        return response

    def form_invalid(self, form: Any) -> HttpResponse:
        response: HttpResponse = self._sign_in() or super().form_invalid(form)
        return response

    def _sign_in(self) -> HttpResponse | None:
        name, password = (self.request.POST.get(field, "") for field in ("username", "password1"))
        if not _has_just_joined(name):
            return None
        form = SignInForm({"login": name, "password": password}, request=self.request)
        return form.login(self.request, self.get_success_url()) if form.is_valid() else None


def _has_just_joined(name: str) -> bool:
    joined = Member.objects.named(name).filter(date_joined__gt=timezone.now() - JUST_NOW)
    return name in joined.values_list("username", flat=True)
