from django.apps import AppConfig

from voting.taste.methods import predictors


class TasteConfig(AppConfig):
    name = "voting.taste"

    def ready(self) -> None:
        predictors()  # A wrong plug-in stops the start, not some visitor's request.
