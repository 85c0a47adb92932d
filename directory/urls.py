from django.urls import path

from directory.documents import KINDS
from directory.views import browse, contribute, editing, queue

app_name = "directory"
urlpatterns = [
    path("topics/", browse.index, name="index"),
    path("topics/<id:topic_id>/", browse.topic, name="topic"),
    path("topics/<id:topic_id>/links/", browse.links, name="links"),
    path("topics/<id:topic_id>/edit/", editing.edit, name="edit"),
    path("topics/edit/", editing.edit, name="edit"),
    path("topics/start/", editing.start, name="start"),
    path("topics/suggest/", contribute.suggest_topic, name="suggest_topic"),
    path("topics/add-link/", contribute.add_link, name="suggest_link"),
    path("topics/queue/", queue.first, name="queue"),
    path("topics/accuracy/", queue.accuracy, name="accuracy"),
]
for kind in KINDS:
    urlpatterns += [
        path(f"topics/{kind.name}/<id:pk>/{action}/", view, {"kind": kind}, f"{action}_{kind.name}")
        for action, view in (("dispute", contribute.dispute), ("review", queue.review))
    ]
