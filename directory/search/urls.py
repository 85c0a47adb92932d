from django.urls import path

from directory.search import views

app_name = "search"
urlpatterns = [
    path("search/", views.search, name="search"),
    path("i/<id:item_id>/related/", views.related, name="related"),
]
