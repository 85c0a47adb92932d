from django.urls import path

from participation.captions import views

app_name = "captions"
urlpatterns = [
    path("i/<id:item_id>/caption/", views.caption, name="caption"),
    path("caption/", views.photo, name="photo"),
    path("caption/lettering.webp", views.lettering, name="lettering"),
]
