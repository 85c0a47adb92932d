"""The JSON API: each app's router under one description."""

from django.core.exceptions import TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import Swagger
from ninja.errors import AuthenticationError, ValidationError

from members.access import unauthorized
from members.api_auth import EVERYONE
from myfreddy.openapi import DescribedAPI
from runtime.refusals import Refusal

# Deep links would nest a link in each button, which screen readers cannot tell apart.
docs = Swagger(settings={"deepLinking": False})
api = DescribedAPI(
    title="myFreddy",
    version="1",
    urls_namespace="api",
    auth=EVERYONE,
    docs=docs,
)
for app in ("content", "directory.search", "directory", "voting", "voting.taste"):
    api.add_router("", f"{app}.api.router")
for app in ("content.comments", "participation.posting"):
    api.add_router("", f"{app}.api.router")


@api.exception_handler(Refusal)
def refuse(request: HttpRequest, error: Refusal) -> HttpResponse:
    return api.create_response(request, {"detail": error.message}, status=error.status)


@api.exception_handler(AuthenticationError)
def ask_for_a_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return unauthorized("Only members can do this. Sign in, or send an API token.")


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
