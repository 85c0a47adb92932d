"""Nothing answers 500, whatever is put into any address, parameter, form field, cookie or header.

The addresses come from the URL configuration. The fields come from the rendered forms and links,
the API's description and the names that each view asks for, so a new page is covered at once.
"""

import json
from collections import defaultdict
from itertools import cycle
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit

import pytest
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection, transaction
from django.http import QueryDict
from django.urls import NoReverseMatch, resolve, reverse
from selectolax.lexbor import LexborHTMLParser

from members.visitors import VISITOR_COOKIE
from myfreddy.charsets import reading_utf8
from runtime import local_caches
from tests.cast import PASSWORD
from tests.world import WRITES, World, is_refusal, patterns

WORST = [b"", b"x" * 70_000, b"9223372036854775808", b"a\0b"]
BAD = [
    *WORST,
    b" \r\n\tx: y",
    b"-1",
    b"9" * 5000,
    b"nan",
    "\ud800".encode(errors="surrogatepass") + b"\xff\xc3",
    "²٣\u202e\u200b😀ß".encode(),
    b"http://[%s{0}'\"<\\/../",
]
HEADERS = [
    "ACCEPT",
    "ACCEPT_LANGUAGE",
    "AUTHORIZATION",
    "HX_REQUEST",
    "IF_MODIFIED_SINCE",
    "IF_NONE_MATCH",
    "IF_RANGE",
    "RANGE",
    "REFERER",
    "USER_AGENT",
    "X_CSRFTOKEN",
    "X_FORWARDED_FOR",
    "X_REQUESTED_WITH",
]
FILLERS = {"email": "a@example.com", "url": "https://example.org/", "password": PASSWORD}
FORM = "application/x-www-form-urlencoded"


class Prober:
    """Sends requests as one person, notes those that fail, and rolls each of them back."""

    def __init__(self, client):
        self.client, self.faults = client, {}
        self.cookies = {name: cookie.value for name, cookie in client.cookies.items()}

    def send(self, method, address, body=b"", content_type=FORM, *, about="", **headers):
        self._has_written, reply = False, None
        headers.setdefault("HTTP_COOKIE", "; ".join(map("=".join, self.cookies.items())))
        headers.setdefault("CONTENT_TYPE", content_type)
        with transaction.atomic(), connection.execute_wrapper(self._watch):
            try:
                reply = self.client.generic(method, address, body, **headers)
                assert reply.status_code < 500, reply.status_code
                reply.body = reply.getvalue()
                if self._has_written and method != "GET":
                    connection.check_constraints()
                    self._look_at_result(reply, headers["HTTP_COOKIE"])
            except Exception as error:
                place = (method, urlsplit(address).path[:50], about, type(error).__name__)
                self.faults.setdefault(place, f"{address[:90]} {body[:60]} {str(error)[:200]!a}")
                reply = None
            transaction.set_rollback(True)
        if self._has_written and method != "GET":
            local_caches.forget_all()
        return reply

    def submit(self, method, path, fields, about):
        encoded = urlencode(fields)
        if method == "GET":
            return self.send("GET", f"{path}?{encoded}", about=about)
        return self.send(method, path, encoded.encode(), about=about)

    def _look_at_result(self, reply, cookie):
        if reply.get("Location", "").startswith("/"):
            assert self.client.get(reply["Location"], HTTP_COOKIE=cookie).status_code < 500

    def _watch(self, execute, sql, *details):
        self._has_written |= sql.startswith(WRITES) and "myfreddy_cacheentry" not in sql
        return execute(sql, *details)


@pytest.fixture
def asked(monkeypatch):
    """The names that views have looked for in a query or a form."""
    names = set()
    for method in ("__getitem__", "__contains__", "getlist"):

        def spy(self, key, *rest, original=getattr(QueryDict, method), **options):  # noqa: B008
            names.add(key)
            return original(self, key, *rest, **options)

        monkeypatch.setattr(QueryDict, method, spy)
    return names


@pytest.fixture
def world(db, uploads, settings):
    settings.MAIL_CONFIGURED, settings.TRUSTED_PROXIES = True, 1
    return World()


def addresses(world, *, admin):
    return [
        (name, arguments, world.address(name, arguments))
        for name, arguments in patterns()
        if not name.endswith("None") and name.startswith("admin:") == admin
    ]


def filled_in(form):
    """The form as someone would send it in earnest, and None for what they could add."""
    fields = {}
    for control in form.css("[name]"):
        kind, given = control.attributes.get("type"), control.attributes.get("value")
        if control.tag == "select":
            options = control.css("option[selected]") + control.css("option")
            given = next(filter(None, (each.attributes.get("value") for each in options)), "1")
        elif control.tag == "textarea":
            given = control.text().strip()
        if kind == "checkbox":
            given = (given or "on") if "checked" in control.attributes else None
        elif kind not in ("hidden", "file") and not given:
            needed = "required" in control.attributes or control.tag == "textarea"
            given = FILLERS.get(kind, "1" if kind == "number" else "Words") if needed else None
        if fields.get(control.attributes["name"]) is None:
            fields[control.attributes["name"]] = given
    return fields


def ways_in(prober, world, asked, *, admin):
    """For each method and path that is open to them, its fields with good values or None."""
    found = defaultdict(dict)
    for _, _, address in addresses(world, admin=admin):
        for method in ("GET", "POST"):
            asked.clear()
            reply = prober.send(method, address)
            if reply and reply.status_code != 405 and not is_refusal(reply):
                found[method, address] = dict.fromkeys(sorted(asked)) | found[method, address]
            if reply and method == "GET" and "html" in reply.get("Content-Type", ""):
                page = LexborHTMLParser(reply.body)
                for form in page.css("form"):
                    path = urlsplit(urljoin(address, form.attributes.get("action") or "")).path
                    found[form.attributes.get("method", "get").upper(), path] |= filled_in(form)
                for link in page.css("a[href^='?']"):
                    found[method, address] |= dict.fromkeys(dict(parse_qsl(link.attrs["href"][1:])))
    for operations in (
        [] if admin else prober.client.get("/api/openapi.json").json()["paths"].values()
    ):
        for parameter in operations.get("get", {}).get("parameters", []):
            name = f"api:{operations['get']['operationId'].split('_api_')[1]}"
            address = world.address(name, dict(patterns())[name])
            good = {"subject": "jokes", "q": "words"}.get(parameter["name"])
            found["GET", address][parameter["name"]] = good or (
                "1" if parameter["required"] else None
            )
    one_of_each = {(method, resolve(path).view_name): (method, path) for method, path in found}
    return {way: found[way] for way in one_of_each.values()}


@pytest.mark.slow
def test_no_value_in_a_field_or_parameter_breaks_a_page(world, asked):
    """Each field is tried alone by the first who may use it, and all at once by everyone."""
    tried, faults, values = set(), {}, cycle(BAD)
    for role, admin in [("visitor", False), ("author", False), ("admin", False), ("admin", True)]:
        prober = Prober(world.client(role))
        for (method, path), fields in ways_in(prober, world, asked, admin=admin).items():
            fields.pop("csrfmiddlewaretoken", None)
            good = {name: value for name, value in fields.items() if value is not None}
            for name in fields:
                # The admin's own switches, such as _popup, work alike for every model.
                place = resolve(path).view_name.split("_")[-1] if name[0] == "_" else path
                if (method, place, name) not in tried:
                    tried.add((method, place, name))
                    for value in WORST if admin else BAD:
                        prober.submit(method, path, good | {name: value}, name)
            for _ in range(2 * bool(fields)):
                prober.submit(method, path, good | dict.fromkeys(fields, next(values)), "all")
        faults |= prober.faults
    assert {("POST", "/add/", "body"), ("GET", "/api/search", "q")} <= tried
    assert {("GET", "/history/", "page"), ("POST", "/admin/content/subject/add/", "name")} <= tried
    assert not faults, "\n".join(map(str, faults.items()))


@pytest.mark.slow
@pytest.mark.parametrize("role", ["visitor", "author", "admin"])
def test_no_value_in_an_address_cookie_header_or_body_breaks_a_page(world, role):
    prober, values = Prober(world.client(role)), cycle(BAD)
    identity = {VISITOR_COOKIE, settings.SESSION_COOKIE_NAME}
    others = {"trail", "freddy", "utc_offset", "messages", "csrftoken", "django_language"}
    in_paths = BAD if role == "author" else WORST
    pages = addresses(world, admin=False) + addresses(world, admin=True) * (role == "admin")
    for name, arguments, address in pages:
        for argument, value in [(each, value) for each in arguments for value in in_paths]:
            try:
                marked = reverse(name, kwargs=resolve(address).captured_kwargs | {argument: 424242})
            except NoReverseMatch:
                continue
            odd = marked.replace("424242", quote(value[:5000], safe=""))
            if (reply := prober.send("GET", odd, about=argument)) and reply.status_code == 405:
                prober.send("POST", odd, b"value=5", about=argument)
        for method in ("GET", "POST"):
            for spoiled in (others, others | identity):
                value = next(values)
                text = value.decode("latin-1")
                cookies = prober.cookies | dict.fromkeys(spoiled, text)
                headers = {f"HTTP_{header}": text for header in HEADERS}
                headers["HTTP_COOKIE"] = "; ".join(map("=".join, cookies.items()))
                prober.send(method, address, b"value=5", about="headers", **headers)
        for content_type, body in [
            ("application/json", json.dumps({"item": "\ud800", "value": [[]]}).encode()),
            ("application/json", b"[" * 100_000),
            ("multipart/form-data; boundary=b", b"--b\r\nContent-Disposition: \xff\r\n\r\nx"),
        ]:
            prober.send("POST", address, body, content_type, about=content_type)
    assert not prober.faults, "\n".join(map(str, prober.faults.items()))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("named", ["charset=utf-7", "charset=hex", "x*=nonsense''%41"])
def test_a_request_is_read_as_utf8_whatever_charset_it_names(rf, named):
    environ = rf.get("/search/", {"q": "+2AA-+AAA-γάτα"}).environ
    statuses, application = [], reading_utf8(WSGIHandler())
    environ["CONTENT_TYPE"] = f"{FORM}; {named}"
    reply = application(environ, lambda status, headers: statuses.append(status))
    assert statuses == ["200 OK"]
    assert 'value="+2AA-+AAA-γάτα"' in reply.text
