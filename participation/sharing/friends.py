"""Mail to a friend. Of what members write it holds only a name, so it cannot carry spam."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from content.models import Item
from members.forms import LONGEST_ADDRESS, validate_plain_address
from members.mail import mailbox_key, name_in_letters, send_later
from members.mail_addresses import has_confirmed_address
from members.models import Member
from members.visitors import Request
from runtime.addresses import absolute_url, client_key
from runtime.limits import DAY, RateLimit
from runtime.refusals import Refusal

FROM_A_MEMBER = RateLimit("mail-from-member", 20, DAY)
FROM_A_CLIENT = RateLimit("mail-from-client", 60, DAY)
TO_AN_ADDRESS = RateLimit("mail-to-address", 5, DAY)


class FriendForm(forms.Form):
    address = forms.EmailField(
        label=_("Your friend’s mail address"),
        max_length=LONGEST_ADDRESS,
        validators=[validate_plain_address],
    )


def mail_to_friend(request: Request, member: Member, item: Item, address: str) -> None:
    if not has_confirmed_address(member):
        raise Refusal(
            gettext("Confirm your mail address, and Freddy sends it by mail."), status=403
        )
    FROM_A_MEMBER.hit(member.pk)
    FROM_A_CLIENT.hit(client_key(request))
    TO_AN_ADDRESS.hit(mailbox_key(address))
    send_later(
        address,
        "sharing/mail.txt",
        member=member,
        # Anyone can pick any name, but this shows who really sent it.
        reply_to=member.email,
        name=name_in_letters(member),
        link=absolute_url(request, item.get_absolute_url()),
    )
