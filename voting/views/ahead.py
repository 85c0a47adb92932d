from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from content.display import item_or_404
from members.visitors import Request
from voting.looking_ahead import look_ahead
from voting.rounds import Round


@require_safe
@never_cache
def ahead(request: Request, item_id: int) -> HttpResponse:
    """Hidden fields and pictures, which static/pictures.js adds to this item's ballot."""
    item = item_or_404(item_id)
    planned = look_ahead(request.visitor, Round.of(request, item), item.pk)
    return render(request, "voting/ahead.html", {"planned": planned})
