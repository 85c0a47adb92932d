from django.urls import path

from voting.taste.views import game, pages

app_name = "taste"
urlpatterns = [
    path("s/<str:slug>/predict/", game.play, name="game"),
    path("i/<id:item_id>/predict/", game.guess, name="guess"),
    path("s/<str:slug>/for-you/", pages.collection, name="collection"),
    path("taste/", pages.profile, name="profile"),
    path("taste/similar/", pages.similar, name="similar"),
]
