"""Where a phone's share sheet sends files. It only fills in the upload form, and posts nothing.

The service worker normally keeps the files in the browser and turns the POST into a GET, so they
survive signing in. The POST arrives here only if the browser has lost the service worker.
"""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from content.models import Kind
from members.models import Member
from members.trust import ask_to_sign_in
from members.visitors import Request
from participation.posting import holding
from participation.posting.add_page import likeliest_subject, render_form
from participation.posting.adding import count_attempt
from participation.posting.forms import AddForm
from participation.posting.receiving import refused_files


@login_not_required  # It asks for that itself.
@csrf_exempt  # A share sheet has no token.
@require_http_methods(["GET", "HEAD", "POST"])
def shared(request: Request) -> HttpResponseBase:
    is_post = request.method == "POST"
    if is_post and request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise PermissionDenied
    if request.member is None:
        # After a session has expired, clearing the browser's storage would lose the shared files.
        request.is_leaving = False
        if is_post:
            messages.info(request, _("Please sign in, and then share it again."))
        return ask_to_sign_in(request)
    if is_post:
        return _hold_and_show(request, request.member)
    form = AddForm(initial={"subject": likeliest_subject(request, request.member)})
    return render_form(request, request.member, form)


def _hold_and_show(request: Request, member: Member) -> HttpResponse:
    tickets, refusals = [], refused_files(request)
    for file in request.FILES.getlist("file"):
        try:
            count_attempt(member)
            tickets.append(holding.hold(file, member))
        except ValidationError as error:
            refusals.append((file.name or "", error))
    for name, refusal in refusals:
        messages.error(request, f"{name}: {refusal.messages[0]}")
    initial = {
        "subject": likeliest_subject(request, member, Kind.PICTURE if tickets else Kind.TEXT),
        "title": request.POST.get("title", ""),
        "body": "\n".join(filter(None, map(request.POST.get, ("text", "url")))),
    }
    return render_form(request, member, AddForm(initial=initial), held=tickets)
