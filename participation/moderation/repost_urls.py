from django.urls import path

from participation.moderation.views import reposts

app_name = "reposts"
urlpatterns = [
    path("moderation/reposts/", reposts.queue, name="queue"),
    path("moderation/reposts/many/", reposts.keep_many, name="keep_many"),
    path("moderation/reposts/<id:repost_id>/into/<id:kept_id>/", reposts.merge, name="merge"),
    path("moderation/reposts/<id:item_id>/keep/", reposts.keep_both, name="keep_both"),
]
