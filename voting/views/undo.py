"""The Undo buttons of the vote page and the history."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from content.display import item_or_404
from members.visitors import Request
from runtime.refusals import Refusal
from voting.rounds import Round
from voting.trail import Step, Trail
from voting.undoing import undo_vote, undo_withdrawal, vote_as_seen
from voting.views.history import back_to_row


@require_POST
def undo(request: Request, item_id: int) -> HttpResponse:
    try:
        if token := request.POST.get("withdrawn"):
            restored: int | None = undo_withdrawal(request, token)
        else:
            vote = vote_as_seen(request.visitor, item_id, request.POST.get("version"))
            restored = undo_vote(request, vote)
        if restored:
            messages.success(request, _("Your vote is %(value)d again.") % {"value": restored})
    except Refusal as refusal:
        messages.warning(request, refusal.message)
    if "in_history" in request.POST:
        return back_to_row(request, item_id)
    return _back_to_item(request, item_id)


def _back_to_item(request: Request, item_id: int) -> HttpResponse:
    item = item_or_404(item_id)
    round_, trail = Round.of(request, item), Trail(request)
    trail.move(round_.place, Step(item.pk))
    response = HttpResponseRedirect(item.get_absolute_url() + round_.query, status=303)
    trail.save(response)
    return response
