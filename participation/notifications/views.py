from hashlib import sha256

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from members.emails import has_confirmed_email
from members.models import Member, SiteSettings
from members.trust import member_required
from members.visitors import Request, stored_visitor
from participation.notifications.forms import PushForm
from participation.notifications.letters import member_id_in
from participation.notifications.models import LetterSubscription, PushSubscription
from runtime.client_ips import client_key
from runtime.limits import HOUR, RateLimit
from runtime.refusals import Refusal

MOST_BROWSERS = 5
SUBSCRIBING = RateLimit("push-subscriptions", 60, HOUR)


@require_safe
def choices(request: Request) -> HttpResponse:
    from participation.notifications.web_push import site_public_key

    member = request.member
    browsers = PushSubscription.objects.filter(visitor=request.visitor.pk or 0)
    context = {
        "site_key": site_public_key(),
        # push.js finds its own browser among them.
        "browsers": {
            sha256(each.endpoint.encode()).hexdigest(): {
                "replies": each.replies,
                "daily": each.daily,
            }
            for each in browsers
        },
        "has_email": member is not None and has_confirmed_email(member),
        "gets_letter": member is not None and hasattr(member, "letter_subscription"),
    }
    return render(request, "notifications/choices.html", context)


@require_POST
def choose_push(request: Request) -> HttpResponse:
    form = PushForm(request.POST)
    if not form.is_valid():
        raise Refusal(_("This browser’s subscription cannot be used."))
    wanted = form.cleaned_data
    wanted["replies"] &= request.member is not None
    if wanted["replies"] or wanted["daily"]:
        SUBSCRIBING.hit(client_key(request))
        visitor = stored_visitor(request)
        wanted |= {
            "visitor": visitor,
            "session_id": request.member and request.session.session_key,
            "language": request.LANGUAGE_CODE,
            "reminded_on": SiteSettings.current().today(),
            "failures": 0,
        }
        PushSubscription.objects.update_or_create(endpoint=wanted["endpoint"], defaults=wanted)
        theirs = visitor.push_subscriptions.order_by("-pk")
        theirs.filter(pk__in=list(theirs.values_list("pk", flat=True)[MOST_BROWSERS:])).delete()
        messages.success(request, _("This device will be notified."))
    else:
        PushSubscription.objects.filter(endpoint=wanted["endpoint"]).delete()
        messages.success(request, _("This device gets no notifications."))
    return redirect("notifications:choices")


@require_POST
@member_required
def choose_letter(request: Request, member: Member) -> HttpResponse:
    if request.POST.get("letter") != "on":
        LetterSubscription.objects.filter(member=member).delete()
        messages.success(request, _("You get no weekly letter."))
    elif has_confirmed_email(member):
        language = {"language": request.LANGUAGE_CODE}
        LetterSubscription.objects.update_or_create(member=member, defaults=language)
        messages.success(request, _("Freddy will write on Sundays, if you have missed anything."))
    else:
        messages.error(request, _("The letter needs a confirmed mail address."))
    return redirect("notifications:choices")


@login_not_required
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: Request, signature: str) -> HttpResponse:
    """Mail programs post here by themselves (RFC 8058). Scanners open links, so GET only asks."""
    if (member_id := member_id_in(signature)) is None:
        raise Http404
    subscription = LetterSubscription.objects.filter(member=member_id)
    if request.method == "POST":
        subscription.delete()
    context = {"is_subscribed": subscription.exists()}
    return render(request, "notifications/unsubscribe.html", context)
