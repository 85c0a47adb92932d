from django.urls import path

from participation.party import polling, views

app_name = "party"
urlpatterns = [
    path("party/", views.start, name="start"),
    path("party/poll/", polling.poll, name="poll"),
    path("party/<slug:code>/", views.room, name="room"),
    path("party/<slug:code>/state/", views.state, name="state"),
    path("party/<slug:code>/join/", views.join, name="join"),
    path("party/<slug:code>/answer/", views.answer, name="answer"),
    path("party/<slug:code>/control/", views.control, name="control"),
    path("party/<slug:code>/remove/", views.remove, name="remove"),
    path("party/<slug:code>/leave/", views.leave, name="leave"),
    path("party/<slug:code>/post/", views.post_winner, name="post_winner"),
]
