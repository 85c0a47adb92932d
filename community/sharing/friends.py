"""Mail to a friend. Of what members write it holds only a name, so it cannot carry spam."""

from django import forms
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from content.models import Item
from members.forms import LONGEST_ADDRESS
from members.mail import send_later
from members.models import Member
from members.visitors import Request
from runtime.addresses import absolute_url, client_key
from runtime.limits import DAY, RateLimit

FROM_A_MEMBER = RateLimit("mail-from-member", 20, DAY)
FROM_A_CLIENT = RateLimit("mail-from-client", 60, DAY)
TO_AN_ADDRESS = RateLimit("mail-to-address", 5, DAY)


class FriendForm(forms.Form):
    address = forms.EmailField(label=_("Your friend’s mail address"), max_length=LONGEST_ADDRESS)

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if '"' in address or not address.isprintable():
            # The quoted form of an address can hold whole sentences.
            raise forms.ValidationError(_("Please give a plain address, without quotation marks."))
        return address


def mail_to_friend(request: Request, member: Member, item: Item, address: str) -> None:
    FROM_A_MEMBER.hit(member.pk)
    FROM_A_CLIENT.hit(client_key(request))
    TO_AN_ADDRESS.hit(_mailbox_key(address))
    send_later(
        address,
        "sharing/mail.txt",
        # Mail programs would turn a name with dots into a link.
        name=member.username.replace(".", " "),
        link=absolute_url(request, item.get_absolute_url()),
    )


def _mailbox_key(address: str) -> str:
    """The same for the spellings that usually reach one person, and no address is kept."""
    name, _at, domain = address.lower().rpartition("@")
    mailbox = name.partition("+")[0].replace(".", "")
    return salted_hmac("mailbox", f"{mailbox}@{domain}", algorithm="sha256").hexdigest()
