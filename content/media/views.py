from django.http import Http404, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from content.display import item_with_id
from content.media.fields import FOLDER, SERVED_FIELDS
from content.media.kinds import content_type_of
from content.media.ranges import file_response
from content.visibility import may_open
from members.visitors import Request

# A file never changes, but it may be taken down, so caches soon ask again.
PUBLIC_SECONDS = 60
PUBLIC = f"public, max-age={PUBLIC_SECONDS}"
PRIVATE = "private, no-store"


@require_safe
def stored_file(request: Request, item_id: int, name: str) -> HttpResponseBase:
    item = item_with_id(item_id)
    if not item or name not in (getattr(item, field) for field in SERVED_FIELDS):
        raise Http404
    if not may_open(item, request.member):
        raise Http404

    etag = f'"{name}"'
    content_type = content_type_of(name)
    response: HttpResponseBase | None = get_conditional_response(request, etag)
    try:
        response = response or file_response(request, FOLDER + name, content_type, etag)
    except FileNotFoundError:
        raise Http404 from None
    response["ETag"] = etag
    # A shared cache that kept one request's 412 or 416 would give it to everyone.
    is_public = item.is_published and response.status_code < 400
    response["Cache-Control"] = PUBLIC if is_public else PRIVATE
    return response
