from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from content.display import item_or_404, items_for
from content.favourites.saving import favourite_ids, set_favourite
from members.visitors import Request, stored_visitor
from voting.history import history_of

PAGE_SIZE = 12


@require_safe
def favourites(request: Request) -> HttpResponse:
    page = Paginator(favourite_ids(request.visitor), PAGE_SIZE).get_page(request.GET.get("page"))
    history = history_of(request.visitor)
    public = {item.pk: item for item in items_for(list(page))}
    entries = [(pk, public.get(pk), history.value_for(pk)) for pk in page]
    return render(request, "accounts/favourites.html", {"page": page, "entries": entries})


@require_POST
def favourite(request: Request, item_id: int) -> HttpResponse:
    """The button on an item's page."""
    item = item_or_404(item_id)
    set_favourite(stored_visitor(request), item.pk, saved=request.POST.get("saved") != "no")
    if request.htmx:
        is_favourite = item.pk in favourite_ids(request.visitor)
        context = {"item": item, "is_favourite": is_favourite}
        return render(request, "accounts/favourite_button.html", context)
    return redirect(item)


@require_POST
def remove(request: Request, item_id: int) -> HttpResponse:
    """The button in the list, which also works once the item has gone."""
    if item_id in favourite_ids(request.visitor):
        set_favourite(request.visitor, item_id, saved=False)
    return redirect(
        reverse("accounts:favourites", query={"page": request.GET.get("page", "1")[:9]})
    )
