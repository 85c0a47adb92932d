from django.urls import path

from voting.daily import views

app_name = "daily"
urlpatterns = [
    path("today/", views.today, name="today"),
    path("today/<id:edition_id>/", views.edition, name="edition"),
    path("today/<id:edition_id>/<id:position>/", views.play_round, name="round"),
]
