from django.urls import path

from content.media import views

app_name = "media"
urlpatterns = [path("<id:item_id>/<str:name>", views.stored_file, name="file")]
