from django.urls import path

from content.comments import member_views, views

app_name = "comments"
urlpatterns = [
    path("i/<id:item_id>/comments/", views.thread, name="thread"),
    path("i/<id:item_id>/comments/add/", views.add, name="add"),
    path("i/<id:item_id>/comments/mute/", member_views.mute, name="mute"),
    path("my-comments/", member_views.mine, name="mine"),
    path("blocked/", member_views.blocks, name="blocks"),
    path("u/<str:name>/block/", member_views.block, name="block"),
    path("comments/<id:comment_id>/", views.find, name="find"),
    path("comments/<id:comment_id>/edit/", views.edit, name="edit"),
    path("comments/<id:comment_id>/delete/", views.delete, name="delete"),
]
