"""One page bans a member, adds to the ban and lifts it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from members.models import Member
from members.trust import moderator_required
from members.visitors import Request
from participation.moderation import banning
from participation.moderation.forms import BanForm, MeasuresForm
from participation.moderation.views.answering import next_url, refusal_as_message, way_back


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def ban(request: Request, moderator: Member, member_id: int) -> HttpResponse:
    culprit = get_object_or_404(Member, pk=member_id)
    typed = request.POST if request.method == "POST" else None
    # By the button that was pressed, since the member's state may have changed under the page.
    is_banned = not culprit.is_active if typed is None else "extend" in typed or "lift" in typed
    form = MeasuresForm(typed) if is_banned else BanForm(typed)
    if is_banned and "extend" in request.POST and not form.has_changed():
        form.add_error(None, _("Tick what you want to add to the ban."))
    if form.is_valid():
        with refusal_as_message(request):
            messages.success(request, _act(request, culprit, moderator, form))
            mention_pending_posts(request, culprit.pk)
        return way_back(request)
    for name in banning.measures(culprit.pk) if is_banned else ():
        del form.fields[name]
    if not is_banned:
        form.fields["reason"].widget.attrs["autofocus"] = True
    context = {"form": form, "culprit": culprit, "is_banned": is_banned, "back": next_url(request)}
    return render(request, "moderation/ban.html", context, status=400 if form.errors else 200)


def mention_pending_posts(request: Request, member_id: int) -> None:
    if banning.posts_pending(member_id):
        messages.info(request, _("They have many posts, so those may take a few minutes."))


def _act(request: Request, culprit: Member, moderator: Member, form: MeasuresForm) -> str:
    if "lift" in request.POST:
        banning.lift(culprit, moderator)
        return _("The ban on %(name)s is lifted.") % {"name": culprit.username}
    if "extend" in request.POST:
        banning.extend(culprit, moderator, **form.cleaned_data)
        return _("Done.")
    banning.ban(culprit, moderator, **form.cleaned_data)
    return _("%(name)s is banned.") % {"name": culprit.username}
