from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from content.display import item_or_404
from members.visitors import Request, stored_visitor
from participation.accounts.favourites import items_standing_for, set_favourite
from voting.history import history_of

PAGE_SIZE = 12


@require_safe
def favourites(request: Request) -> HttpResponse:
    page = Paginator(request.visitor.favourites[::-1], PAGE_SIZE).get_page(request.GET.get("page"))
    history = history_of(request.visitor)
    entries = [
        (saved_id, item, item and history.value_for(item.pk))
        for saved_id, item in zip(page, items_standing_for(list(page)), strict=True)
    ]
    return render(request, "accounts/favourites.html", {"page": page, "entries": entries})


@require_POST
def favourite(request: Request, item_id: int) -> HttpResponse:
    """The button on an item's page."""
    item = item_or_404(item_id)
    set_favourite(stored_visitor(request), item.pk, saved=request.POST.get("saved") != "no")
    if request.htmx:
        is_favourite = item.pk in request.visitor.favourites
        context = {"item": item, "is_favourite": is_favourite}
        return render(request, "accounts/favourite_button.html", context)
    return redirect(item)


@require_POST
def remove(request: Request, item_id: int) -> HttpResponse:
    """The button in the list, which also works once the item has gone."""
    if item_id in request.visitor.favourites:
        set_favourite(request.visitor, item_id, saved=False)
    return redirect(
        reverse("accounts:favourites", query={"page": request.GET.get("page", "1")[:9]})
    )
