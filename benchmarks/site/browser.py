"""A visitor's browser, light enough to leave the processor to the server."""

import json
import random
import re
from http.client import HTTPConnection, HTTPResponse

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Browser:
    def __init__(self, port: int, cookies: dict[str, str] | None = None) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.cookies = dict(cookies or {})
        self.address = ""
        self.text = ""
        self.voted: list[int] = []
        # As a proxy reports it. Each visitor has a network of their own.
        self.ip = f"10.{random.randrange(256)}.{random.randrange(256)}.1"

    def request(
        self, path: str, body: str | None = None, method: str = "", **headers: str
    ) -> HTTPResponse:
        headers["X-Forwarded-For"] = self.ip
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        method = method or ("GET" if body is None else "POST")
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
        except ConnectionError:
            # The server closes a connection that has been idle.
            self.connection.close()
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
        self.text = response.read().decode(errors="replace")
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, value = cookie.split(";")[0].split("=", 1)
            self.cookies[name] = value
        return response

    def open(self, path: str) -> None:
        response = self.request(path)
        if response.status in {302, 303}:
            return self.open(response.headers["Location"])
        assert response.status == 200, (path, response.status)
        self.address = path
        return None

    def vote_without_script(self) -> None:
        response = self.request(self._vote_url(), self._ballot(), **FORM)
        assert response.status in {302, 303}, response.status
        self.open(response.headers["Location"])

    def vote(self) -> None:
        headers = FORM | {"HX-Request": "true"}
        response = self.request(self._vote_url(), self._ballot(), **headers)
        assert response.status == 200, response.status
        self.address = response.headers["HX-Push-Url"]

    def vote_through_api(self) -> None:
        self.request("/api/next?subject=jokes")
        self.voted.append(json.loads(self.text)["id"])
        body = json.dumps({"item": self.voted[-1], "value": random.randint(1, 10)})
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.cookies["csrftoken"]}
        response = self.request("/api/votes", body, **headers)
        assert response.status == 200, response.status

    def withdraw_votes(self) -> None:
        for item_id in set(self.voted):
            token = {"X-CSRFToken": self.cookies["csrftoken"]}
            response = self.request(f"/api/votes/{item_id}", method="DELETE", **token)
            assert response.status < 300, response.status
        self.voted.clear()

    def links(self) -> list[str]:
        return [
            link.replace("&amp;", "&") for link in re.findall(r'<a [^>]*href="([^"#]+)', self.text)
        ]

    def _vote_url(self) -> str:
        path, mark, query = self.address.partition("?")
        return f"{path}vote/{mark}{query}"

    def _ballot(self) -> str:
        self.voted.append(int(self.address.split("/")[2]))
        return f"csrfmiddlewaretoken={self.cookies['csrftoken']}&value={random.randint(1, 10)}"
