from django.apps import AppConfig
from django.urls import register_converter

from runtime.converters import IdConverter


class RuntimeConfig(AppConfig):
    name = "runtime"
    verbose_name = "Running the site"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
