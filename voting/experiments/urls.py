from django.urls import path

from voting.experiments import views

app_name = "experiments"
urlpatterns = [
    path("experiments/", views.experiments, name="list"),
    path("experiments/<id:experiment_id>/", views.dashboard, name="dashboard"),
    path("experiments/<id:experiment_id>/start/", views.start, name="start"),
    path("experiments/<id:experiment_id>/stop/", views.stop, name="stop"),
]
