from django.urls import path

from participation.accounts.views import data, favourites, preferences

app_name = "accounts"
urlpatterns = [
    path("preferences/", preferences.preferences, name="preferences"),
    path("favourites/", favourites.favourites, name="favourites"),
    path("favourites/<id:item_id>/remove/", favourites.remove, name="remove_favourite"),
    path("i/<id:item_id>/favourite/", favourites.favourite, name="favourite"),
    path("my-data/", data.overview, name="data"),
    path("my-data/download/", data.download, name="download"),
    path("my-data/files/", data.download_files, name="download_files"),
    path("my-data/forget/", data.forget, name="forget"),
]
