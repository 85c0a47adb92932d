from django.urls import path

from content.comments import views

app_name = "comments"
urlpatterns = [
    path("i/<id:item_id>/comments/", views.thread, name="thread"),
    path("i/<id:item_id>/comments/add/", views.add, name="add"),
    path("comments/<id:comment_id>/", views.find, name="find"),
    path("comments/<id:comment_id>/edit/", views.edit, name="edit"),
    path("comments/<id:comment_id>/delete/", views.delete, name="delete"),
]
