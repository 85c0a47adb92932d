"""The CPU time that Freddy adds to a page: python -m benchmarks.agent.reaction

It covers his cookie, the choice, the wording and his template. No database is needed.
"""

import os
import time
from collections.abc import Callable
from random import Random

import django

PAGES = 1000


def microseconds(page: Callable[[int], object]) -> float:
    def once() -> float:
        start = time.process_time()
        for number in range(PAGES):
            page(number)
        return (time.process_time() - start) / PAGES * 1e6

    return min(once() for _ in range(5))


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "myfreddy.settings")
    django.setup()
    from django.http import HttpResponse
    from django.template import engines
    from django.test import RequestFactory
    from django.utils import translation

    from agent.encounter import MEMORY_COOKIE, encounter_of
    from agent.middleware import FreddyMiddleware
    from agent.situation import Vote
    from members.models import Visitor
    from myfreddy.preparation import collect_static_files

    collect_static_files()
    translation.activate("en")
    request, chance = RequestFactory().get("/"), Random(0)
    vars(request).update(visitor=Visitor(vote_revision=70), member=None)
    with_him, without = map(
        engines["jinja2"].from_string,
        ['{% from "parts/freddy.html" import freddy %}{{ freddy(request) }}', ""],
    )
    middleware = FreddyMiddleware(
        lambda request: HttpResponse(with_him.render({"request": request}))
    )

    def vote(number: int) -> None:
        vars(request).pop("freddy", None)
        cast = Vote(chance.randint(1, 10), (4, 8, 6, 7), 70, 6.1, 9.0, 20, 5.8, words=40)
        encounter_of(request).notice(cast, identity=number + 1)
        request.COOKIES[MEMORY_COOKIE] = middleware(request).cookies[MEMORY_COOKIE].value

    empty = microseconds(lambda _: HttpResponse(without.render({"request": request})))
    print(f"An empty view: {empty:.0f} µs. Freddy adds {microseconds(vote) - empty:.0f} µs.")


if __name__ == "__main__":
    main()
