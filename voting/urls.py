from django.urls import path

from voting.views import ahead, browsing, history, home, list_votes, lists, undo, vote

app_name = "voting"
urlpatterns = [
    path("i/<id:item_id>/vote/", vote.vote, name="vote"),
    path("i/<id:item_id>/", vote.item, name="item"),
    path("i/<id:item_id>/ahead/", ahead.ahead, name="ahead"),
    path("i/<id:item_id>/undo/", undo.undo, name="undo"),
    path("i/<id:item_id>/change/", history.change, name="change"),
    path("i/<id:item_id>/withdraw/", history.withdraw, name="withdraw"),
    path("i/<id:item_id>/list-vote/", list_votes.vote, name="list_vote"),
    path("", home.home, name="home"),
    path("new/", browsing.new, name="new"),
    path("top/", browsing.top, name="top"),
    path("all/", vote.stream, name="stream"),
    path("s/<str:slug>/", vote.subject, name="subject"),
    path("s/<str:slug>/best/", lists.ranked, {"best": True}, name="best"),
    path("s/<str:slug>/worst/", lists.ranked, {"best": False}, name="worst"),
    path("t/<id:topic_id>/", vote.topic, name="topic"),
    path("history/", history.history, name="history"),
]
