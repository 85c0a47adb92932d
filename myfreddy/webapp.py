"""What lets a phone install the site as an app, and share files to it."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils.translation import gettext as _

from members.models import SiteSettings
from participation.posting.forms import ACCEPTED_TYPES
from voting.syndication.caching import same_for_everyone

PAPER = "#fff6e0"


@login_not_required  # Browsers ask for it without cookies.
@same_for_everyone
def manifest(request: HttpRequest) -> HttpResponse:
    name, home = SiteSettings.current().name, reverse("voting:home")
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    files = [{"name": "file", "accept": ACCEPTED_TYPES}]
    app = {
        "id": home,
        "name": name,
        "short_name": name,
        "start_url": home,
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": [icon | {"purpose": "any maskable"} for icon in icons],
        "shortcuts": [{"name": _("Add yours"), "url": reverse("posting:add")}],
        "share_target": {
            "action": reverse("posting:shared"),
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"title": "title", "text": "text", "url": "url", "files": files},
        },
    }
    return JsonResponse(app, content_type="application/manifest+json")


@login_not_required  # It must be there to keep what someone shares before they sign in.
@same_for_everyone
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is not a static file, because it controls only URLs below its own."""
    return HttpResponse(render_to_string("webapp/service_worker.js"), "text/javascript")


app_name = "webapp"
urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service_worker"),
]
