"""Adds to the OpenAPI schema what Ninja cannot derive from the operations' types."""

from functools import cached_property
from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema

from members.visitors import VISITOR_COOKIE

SUMMARY = (
    "A member's bot sends `Authorization: Bearer TOKEN`, with a token from /tokens/. "
    "Unless the site is private, reading and voting also work without an account. "
    "Any reply sets the cookies `visitor` and `csrftoken`: send them back, "
    "and with a POST or DELETE repeat the `csrftoken` in the header `X-CSRFToken`."
)
SCHEMES = {
    "token": {"type": "http", "scheme": "bearer"},
    "visitor": {"type": "apiKey", "in": "cookie", "name": VISITOR_COOKIE},
    "csrf": {
        "type": "apiKey",
        "in": "header",
        "name": "X-CSRFToken",
        "description": "The value of the `csrftoken` cookie, which must be sent too.",
    },
}
# An empty requirement makes the visitor's cookie optional.
TO_READ: list[dict[str, Any]] = [{}, {"visitor": []}, {"token": []}]
TO_WRITE: list[dict[str, Any]] = [{"csrf": []}, {"token": []}]
AS_A_MEMBER: list[dict[str, Any]] = [{"token": []}]
WITHOUT_NUL = r"^[^\x00]*$"


class DescribedAPI(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """The options say where the API is mounted, which never changes."""
        return self._description

    @cached_property
    def _description(self) -> OpenAPISchema:
        description = super().get_openapi_schema()
        description["info"]["description"] = SUMMARY
        description["components"]["securitySchemes"] = SCHEMES
        for operations in description["paths"].values():
            for method, operation in operations.items():
                if {"SignedIn": []} in operation["security"]:
                    operation["security"] = AS_A_MEMBER
                else:
                    operation["security"] = TO_READ if method == "get" else TO_WRITE
                for parameter in operation["parameters"]:
                    schema = parameter["schema"]
                    if schema.get("type") == "string" and "enum" not in schema:
                        schema["pattern"] = WITHOUT_NUL
        return description
