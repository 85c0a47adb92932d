from django.urls import path

from participation.reposts import views

app_name = "reposts"
urlpatterns = [
    path("moderation/reposts/", views.queue, name="queue"),
    path("moderation/reposts/<id:repost_id>/into/<id:kept_id>/", views.merge, name="merge"),
    path("moderation/reposts/<id:item_id>/keep/", views.keep_both, name="keep_both"),
]
