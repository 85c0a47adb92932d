from django.urls import path

from participation.sharing import views

app_name = "sharing"
urlpatterns = [
    path("i/<id:item_id>/share/", views.share, name="share"),
    path("i/<id:item_id>/preview.jpg", views.card, name="card"),
]
