from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.http import HttpRequest
from django.urls import reverse

from members.models import Member
from runtime.reversing import absolute_url


def reset_link(request: HttpRequest, member: Member) -> str:
    """Lets whoever opens it choose the member's password, once."""
    parts = {
        "uidb36": user_pk_to_url_str(member),
        "key": default_token_generator.make_token(member),
    }
    return absolute_url(request, reverse("account_reset_password_from_key", kwargs=parts))
