"""Who may call an operation of the API. The visitor middleware has found out who is calling."""

from typing import Any

from ninja.security import APIKeyCookie, HttpBearer

from members.models import Member
from members.tokens import bearer_token
from members.visitors import VISITOR_COOKIE, Request


class MemberRequest(Request):
    member: Member


class TokenHolder(HttpBearer):
    """Needs no CSRF token, since browsers send no bearer token by themselves."""

    def authenticate(self, request: Any, token: str) -> Any:
        return bearer_token(request) is not None and request.member


class AnyVisitor(APIKeyCookie):
    """Admits everyone. Ninja checks the CSRF token only under a cookie authenticator."""

    param_name = VISITOR_COOKIE

    def authenticate(self, request: Any, key: str | None) -> Any:
        return True


class SignedIn(AnyVisitor):
    def authenticate(self, request: Any, key: str | None) -> Any:
        return request.member


EVERYONE = [TokenHolder(), AnyVisitor()]
MEMBERS = [TokenHolder(), SignedIn()]
