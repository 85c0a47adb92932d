from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path, re_path

from myfreddy.api import api, unknown_url
from myfreddy.setup_page import setup

# The admin signs in through the site's own form, with its rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

handler500 = "myfreddy.health.outage_or_error"

urlpatterns = [
    path("", include("voting.urls")),
    # Ninja keeps this URL for itself, and answers it with the site's error page.
    path("api/", unknown_url, name="bare_api_url"),
    path("api/", api.urls),
    re_path(r"^api/", unknown_url, name="unknown_api_url"),
    path("media/", include("content.media.urls")),
    path("", include("voting.taste.urls")),
    path("", include("voting.daily.urls")),
    path("", include("voting.experiments.urls")),
    path("", include("voting.syndication.urls")),
    path("", include("directory.search.urls")),
    path("", include("content.comments.urls")),
    path("", include("directory.urls")),
    path("", include("members.urls")),
    path("", include("participation.accounts.urls")),
    path("", include("participation.challenges.urls")),
    path("", include("participation.captions.urls")),
    path("", include("participation.inbox.urls")),
    path("", include("participation.invitations.urls")),
    path("", include("participation.moderation.urls")),
    path("", include("participation.notifications.urls")),
    path("", include("participation.party.urls")),
    path("", include("participation.posting.urls")),
    path("", include("participation.moderation.repost_urls")),
    path("", include("participation.sharing.urls")),
    path("accounts/", include("members.account_urls")),
    path("", include("myfreddy.webapp")),
    path("setup/", setup, name="setup"),
    path("admin/", admin.site.urls),
]
