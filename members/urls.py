from django.urls import path
from django.views.generic import TemplateView

from members import views

app_name = "members"
urlpatterns = [
    path("language/", views.language, name="language"),
    path("privacy/", TemplateView.as_view(template_name="members/privacy.html"), name="privacy"),
    path("rules/", TemplateView.as_view(template_name="members/rules.html"), name="rules"),
]
