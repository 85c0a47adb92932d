from django.urls import path

from participation.invitations import accepting, views

app_name = "invitations"
urlpatterns = [
    path("invitations/", views.index, name="index"),
    path("invitations/<id:invitation_id>/", views.show, name="show"),
    path("invitations/<id:invitation_id>/revoke/", views.revoke, name="revoke"),
    path("invitations/for/<id:author_id>/", views.personal, name="personal"),
    path("join/<slug:key>/", accepting.join, name="join"),
]
