from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from content.display import item_or_404
from content.media.views import PUBLIC_SECONDS
from members.emails import has_confirmed_email
from members.visitors import Request
from participation.sharing.cards import card_of
from participation.sharing.friends import FROM_A_MEMBER, FriendForm, mail_to_friend
from participation.sharing.previews import preview_of
from runtime.refusals import Refusal
from runtime.reversing import absolute_url


@require_http_methods(["GET", "HEAD", "POST"])
def share(request: Request, item_id: int) -> HttpResponse:
    item = item_or_404(item_id)
    form = FriendForm(request.POST if request.method == "POST" else None)
    if form.is_bound:
        if not settings.MAIL_CONFIGURED:
            raise Refusal(_("This site sends no mail. Please copy the link instead."), status=403)
        if request.member is None:
            raise Refusal(_("Only members can have Freddy send mail."), status=403)
        if form.is_valid():
            mail_to_friend(request, request.member, item, form.cleaned_data["email"])
            messages.success(request, _("Freddy is on his way to your friend."))
            return redirect(item)
    context = {
        "item": item,
        "link": absolute_url(request, item.get_absolute_url()),
        "preview": preview_of(item),
        "form": form,
        "may_send": settings.MAIL_CONFIGURED
        and request.member
        and has_confirmed_email(request.member),
        "letters_per_day": FROM_A_MEMBER.count,
    }
    return render(request, "sharing/share.html", context)


@require_safe
@cache_control(public=True, max_age=PUBLIC_SECONDS)
def card(request: Request, item_id: int) -> HttpResponse:
    return HttpResponse(card_of(item_or_404(item_id)), "image/jpeg")
