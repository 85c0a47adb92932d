from django.urls import path

from participation.moderation.contributions import KINDS
from participation.moderation.views import bans, bursts, log, queue, reporting

app_name = "moderation"
urlpatterns = [
    path("i/<id:item_id>/report/", reporting.report_item, name="report_item"),
    path("i/<id:item_id>/skip/", reporting.cannot_view, name="cannot_view"),
    path("comments/<id:comment_id>/report/", reporting.report_comment, name="report_comment"),
    path("moderation/", queue.queue, name="queue"),
    path("moderation/ban/<id:member_id>/", bans.ban, name="ban"),
    path("moderation/bursts/", bursts.bursts, name="bursts"),
    path("moderation/bursts/<id:burst_id>/", bursts.settle, name="settle_burst"),
    path("moderation/log/", log.actions, name="log"),
    path("moderation/log/<id:action_id>/undo/", log.undo, name="undo"),
    *(
        path(f"moderation/{kind.name}/<id:pk>/", queue.review, {"kind": kind}, kind.name)
        for kind in KINDS
    ),
]
