"""Django's Jinja2 backend, made to treat the context as Django's own templates do."""

from typing import Any

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.backends import jinja2
from django.utils.functional import SimpleLazyObject
from markupsafe import Markup

CSRF_INPUT = Markup('<input type="hidden" name="csrfmiddlewaretoken" value="{}">')


class Jinja2(jinja2.Jinja2):
    def from_string(self, template_code: str) -> "Template":
        return Template(super().from_string(template_code).template, self)

    def get_template(self, template_name: str) -> "Template":
        return Template(super().get_template(template_name).template, self)


class Template(jinja2.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> Any:
        """A view's names win over the context processors', and all forms share one CSRF token."""
        names: dict[str, Any] = {}
        if request is not None:
            names["request"] = request
            names["csrf_token"] = token = SimpleLazyObject(lambda: get_token(request))
            names["csrf_input"] = SimpleLazyObject(lambda: CSRF_INPUT.format(str(token)))
            for processor in self.backend.template_context_processors:
                names |= processor(request)
        return super().render(names | (context or {}))
