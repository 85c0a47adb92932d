from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from members.models import SiteSettings
from runtime.reversing import absolute_url
from voting.syndication.caching import same_for_everyone

# Pages that are personal, costly or endless. An item's own page and its preview stay open.
CLOSED = (
    "/accounts/", "/add/", "/admin/", "/all/", "/api/", "/experiments/", "/favourites/",
    "/history/", "/join/", "/me/", "/moderation/", "/my-data/", "/preferences/", "/search/", "/t/",
    "/taste/", "/i/*/predict/", "/i/*/related/", "/i/*/share/", "/s/*/for-you/", "/s/*/predict/",
    "/*?topic=", "/new/?", "/top/?", "/*&reply=", "/challenge/", "/today/*/",
)  # fmt: skip


@login_not_required
@same_for_everyone
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *"]
    if SiteSettings.current().is_private:
        lines.append("Disallow: /")
    else:
        lines += [f"Disallow: {path}" for path in CLOSED]
        lines += ["", f"Sitemap: {absolute_url(request, reverse('syndication:sitemap'))}"]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")
