"""The JSON API: each app's router under one description."""

from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import Swagger
from ninja.errors import ValidationError
from ninja.security import APIKeyCookie, HttpBearer

from members.tokens import bearer_token
from members.visitors import VISITOR_COOKIE
from myfreddy.openapi import DescribedAPI
from runtime.refusals import Refusal


class TokenHolder(HttpBearer):
    """Needs no CSRF token, since browsers send no bearer token by themselves."""

    def authenticate(self, request: Any, token: str) -> Any:
        # The visitor middleware has checked the token.
        return bearer_token(request) is not None and request.member


class AnyVisitor(APIKeyCookie):
    """Admits everyone. Ninja checks the CSRF token only under a cookie authenticator."""

    param_name = VISITOR_COOKIE

    def authenticate(self, request: HttpRequest, key: str | None) -> Any:
        return True


# Deep links would nest a link in each button, which screen readers cannot tell apart.
docs = Swagger(settings={"deepLinking": False})
api = DescribedAPI(
    title="myFreddy",
    version="1",
    urls_namespace="api",
    auth=[TokenHolder(), AnyVisitor()],
    docs=docs,
)
for app in ("content", "content.search", "directory", "voting", "voting.taste"):
    api.add_router("", f"{app}.api.router")


@api.exception_handler(Refusal)
def refuse(request: HttpRequest, error: Refusal) -> HttpResponse:
    return api.create_response(request, {"detail": error.message}, status=error.status)


@api.exception_handler(Http404)
def name_what_is_missing(request: HttpRequest, error: Http404) -> HttpResponse:
    return api.create_response(request, {"detail": str(error) or "Not found."}, status=404)


@api.exception_handler(TooManyFieldsSent)
def refuse_crowded_query(request: HttpRequest, error: TooManyFieldsSent) -> HttpResponse:
    return refuse(request, Refusal("The query has too many parameters."))


@api.exception_handler(ValidationError)
def explain(request: HttpRequest, error: ValidationError) -> HttpResponse:
    detail = "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors)
    return api.create_response(request, {"detail": detail}, status=422)


@csrf_exempt
def unknown_url(request: HttpRequest) -> HttpResponse:
    return name_what_is_missing(request, Http404("There is no such address. See /api/docs."))
