from django.urls import path

from participation.posting import add_page, profiles, share_target, views

app_name = "posting"
urlpatterns = [
    path("add/", add_page.add, name="add"),
    path("add/shared/", share_target.shared, name="shared"),
    path("i/<id:item_id>/edit/", views.edit, name="edit"),
    path("i/<id:item_id>/words/", views.words, name="words"),
    path("i/<id:item_id>/delete/", views.delete, name="delete"),
    path("me/", profiles.personal_page, name="mine"),
    path("u/<str:name>/", profiles.profile, name="profile"),
]
