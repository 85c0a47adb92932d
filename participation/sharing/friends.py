"""Mail to a friend. Of what members write it holds only a name, so it cannot carry spam."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.models import Item
from members.emails import has_confirmed_email
from members.forms import LONGEST_EMAIL, validate_plain_email
from members.mail import mailbox_key, name_in_letters, send_later
from members.models import Member
from members.visitors import Request
from runtime.client_ips import client_key
from runtime.limits import DAY, RateLimit
from runtime.refusals import Refusal
from runtime.reversing import absolute_url

FROM_A_MEMBER = RateLimit("mail-from-member", 20, DAY)
FROM_A_CLIENT = RateLimit("mail-from-client", 60, DAY)
TO_ONE_EMAIL = RateLimit("mail-to-email", 5, DAY)


class FriendForm(forms.Form):
    email = forms.EmailField(
        label=_("Your friend’s mail address"),
        max_length=LONGEST_EMAIL,
        validators=[validate_plain_email],
    )


def mail_to_friend(request: Request, member: Member, item: Item, email: str) -> None:
    if not has_confirmed_email(member):
        raise Refusal(
            gettext("Confirm your mail address, and Freddy sends it by mail."), status=403
        )
    FROM_A_MEMBER.hit(member.pk)
    FROM_A_CLIENT.hit(client_key(request))
    TO_ONE_EMAIL.hit(mailbox_key(email))
    send_later(
        email,
        "sharing/mail.txt",
        member=member,
        # Anyone can pick any name, but this shows who really sent it.
        reply_to=member.email,
        name=name_in_letters(member),
        link=absolute_url(request, item.get_absolute_url()),
    )
