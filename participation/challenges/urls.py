from django.urls import path

from participation.challenges.views import friend, maker

app_name = "challenges"
urlpatterns = [
    path("challenge/", maker.mine, name="mine"),
    path("challenge/new/", maker.new, name="new"),
    path("challenge/<id:challenge_id>/revoke/", maker.revoke, name="revoke"),
    path("challenge/replies/<id:reply_id>/", friend.comparison, name="reply"),
    path("challenge/replies/<id:reply_id>/withdraw/", friend.withdraw, name="withdraw"),
    path("challenge/<slug:key>/", friend.challenge, name="challenge"),
]
