from django.urls import path

from participation.posting import profiles, views

app_name = "posting"
urlpatterns = [
    path("add/", views.add, name="add"),
    path("i/<id:item_id>/edit/", views.edit, name="edit"),
    path("i/<id:item_id>/words/", views.words, name="words"),
    path("i/<id:item_id>/delete/", views.delete, name="delete"),
    path("me/", profiles.personal_page, name="mine"),
    path("u/<str:name>/", profiles.profile, name="profile"),
]
