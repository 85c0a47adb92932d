from django.urls import path

from participation.notifications import views

app_name = "notifications"
urlpatterns = [
    path("notifications/", views.choices, name="choices"),
    path("notifications/push/", views.choose_push, name="push"),
    path("notifications/letter/", views.choose_letter, name="letter"),
    path("stop/<str:signature>/", views.unsubscribe, name="unsubscribe"),
]
