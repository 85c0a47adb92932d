from django.contrib.auth.decorators import login_not_required
from django.urls import path
from django.views.generic import TemplateView

from members import token_views, views

privacy = TemplateView.as_view(template_name="members/privacy.html")

app_name = "members"
urlpatterns = [
    path("language/", views.language, name="language"),
    path("privacy/", login_not_required(privacy), name="privacy"),
    path("tokens/", token_views.tokens, name="tokens"),
    path("tokens/<id:token_id>/revoke/", token_views.revoke, name="revoke_token"),
    path("rules/", TemplateView.as_view(template_name="members/rules.html"), name="rules"),
]
