from django.apps import AppConfig
from django.core import checks


class AgentConfig(AppConfig):
    name = "agent"

    def ready(self) -> None:
        from agent.library import check_remarks

        checks.register(check_remarks)
