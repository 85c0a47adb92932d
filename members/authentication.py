"""Adapts django-allauth to this site: its rules for names, client IPs, mail and sign-in."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.auth_backends import AuthenticationBackend
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from members.emails import cancel_claim, take_from_others
from members.mail import name_in_letters, send_later
from members.models import NAME_TAKEN, Member, SiteSettings
from members.names import validate_name
from members.reset_links import reset_link
from members.visitors import member_with_visitor
from runtime.client_ips import client_key, network_key
from runtime.reversing import absolute_url

NO_MATCH = _("No account has this name or mail address with this password.")


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> Member | None:
        """Read on every request and never cached, so a ban or a new password holds at once."""
        member = member_with_visitor(user_id)
        return member if member and member.is_active else None


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": NO_MATCH,
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not SiteSettings.current().needs_invitation

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name(username)
        if not shallow and Member.objects.named(username).exists():
            raise ValidationError(NAME_TAKEN)
        return username

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Failures count against a password, so a new one ends a lock-out."""
        name = credentials.get("username", "")
        member = Member.objects.named(name).first()
        key = member.get_session_auth_hash() if member else name
        super().pre_authenticate(request, username=key)

    def set_password(self, user: Member, password: str) -> None:
        cancel_claim(self.request, user)
        super().set_password(user, password)

    def get_client_ip(self, request: HttpRequest) -> str:
        return str(client_key(request))

    def is_safe_url(self, url: str) -> bool:
        """Accept only this host. allauth accepts all of ALLOWED_HOSTS, which may be `*`."""
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def respond_user_inactive(self, request: HttpRequest, user: Member) -> HttpResponse:
        """Show a ban's reason. It stays private, since this runs only after the right password."""
        return render(request, "account/closed.html", {"closed": user}, status=403)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:data")

    def send_password_reset_mail(self, user: Member, email: str, context: dict[str, Any]) -> None:
        request = context["request"]
        if user.email == email.lower():
            link = reset_link(request, user)
            send_later(
                user.email, "members/mail/reset.txt", member=user, name=user.username, link=link
            )
        elif claim := EmailAddress.objects.filter(user=user, email=email.lower()).first():
            # A mistyped email reaches a stranger, who must not be handed the account.
            is_claimant = user.claim_network == network_key(request)
            link = _confirmation_link(request, EmailConfirmationHMAC(claim)) if is_claimant else ""
            contact = SiteSettings.current().contact
            send_later(
                claim.email, "members/mail/unconfirmed.txt", member=user, link=link, contact=contact
            )

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        claim = emailconfirmation.email_address
        link = _confirmation_link(request, emailconfirmation)
        name = name_in_letters(claim.user)
        send_later(claim.email, "members/mail/confirm.txt", member=claim.user, name=name, link=link)

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        if email_address.can_set_verified():
            take_from_others(email_address)
        return bool(super().confirm_email(request, email_address))


def _confirmation_link(request: HttpRequest, confirmation: EmailConfirmationHMAC) -> str:
    return absolute_url(request, reverse("account_confirm_email", args=[confirmation.key]))
