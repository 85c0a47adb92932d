"""The JSON API as a whole. Each app tests what its own operations answer."""

import re
import shutil
import subprocess

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import positive_data_acceptance

from directory.filing import file_items
from directory.models import Link, Topic
from directory.topics import topic_at
from members.tokens import create_token
from myfreddy.api import api
from myfreddy.openapi import AS_A_MEMBER
from tests.cast import make_item, make_member, make_subject, visitor_behind, vote
from tests.servers import CHECKOUT
from voting import ballot
from voting.models import Vote

PATHS = api.get_openapi_schema()["paths"]
OPERATIONS = [(path, method) for path, methods in PATHS.items() for method in methods]
PAGED = [
    path
    for path, method in OPERATIONS
    if "page" in [parameter["name"] for parameter in PATHS[path][method]["parameters"]]
]
TOKEN = "a" * 32


@pytest.fixture
def known(transactional_db, jokes, client):
    """Values that exist, by parameter, on a site where every list has several entries."""
    items = [make_item(jokes, body=f"A cat walks into bar {number}.") for number in range(6)]
    for name in ("Dogs", "Sayings"):
        make_item(make_subject(name), body=f"Nothing but {name}.")
        topic = topic_at(f"Animals/{name}")
    file_items({item.pk: topic.pk for item in items})
    for key in range(3):
        Link.objects.create(url=f"https://{key}.example/", key=key, topic=topic)
    Topic.objects.filter(pk=topic.pk).update(own_link_count=3)
    client.cookies["visitor"] = TOKEN
    for item in items:
        vote(item, 7, 8, 9)
    for item in items[:3]:
        ballot.cast(visitor_behind(client), item, 9)
    author = make_member("author")
    for number in range(3):
        items[0].comments.create(author=author, text=f"Ha {number}")
    item = items[0].pk
    return {"subject": "jokes", "item_id": item, "item": item, "topic_id": topic.pk, "q": "cat"}


@pytest.mark.slow
@pytest.mark.parametrize(("path", "method"), OPERATIONS)
def test_schemathesis_finds_no_fault(known, path, method):
    operation = schemathesis.openapi.from_wsgi("/api/openapi.json", WSGIHandler())[path][method]
    headers, cookies = {"X-CSRFToken": TOKEN}, {"csrftoken": TOKEN, "visitor": TOKEN}
    unchecked = []
    if PATHS[path][method]["security"] == AS_A_MEMBER:
        # A schema cannot say that a file must be readable, or a text visible.
        unchecked = [positive_data_acceptance]
        headers = {"Authorization": f"Bearer {create_token(make_member('bot'), 'Bot')}"}
    headers["Accept-Encoding"] = "identity"  # Its WSGI client does not unpack replies.
    valid, invalid = (operation.as_strategy(mode) for mode in GenerationMode)
    answers = set()

    def aim_at_what_exists(case):
        for part in (case.path_parameters, case.query, case.body):
            for name in known.keys() & part.keys() if isinstance(part, dict) else ():
                part[name] = [known[name]] if isinstance(part[name], list) else known[name]
        if path == "/api/uploads":
            case.body = {"subject": known["subject"], "body": "A new one."}
        return case

    @settings(max_examples=25, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(st.one_of(valid.map(aim_at_what_exists), valid, invalid))
    def check(case):
        answers.add(
            case.call_and_validate(
                headers=headers, cookies=cookies, excluded_checks=unchecked
            ).status_code
        )

    check()
    assert answers & {200, 204}


@pytest.mark.parametrize("path", PAGED)
def test_every_list_is_paged_alike(client, known, path):
    def page(number, size):
        query = {"subject": "jokes", "q": "cat", "page": number, "size": size}
        return client.get(path.format(**known), query).json()

    whole, walked, number = page(1, 100), [], 1
    while number:
        part = page(number, 2)
        walked += part["results"]
        number = part["next_page"]
    assert walked == whole["results"]
    assert len(walked) == whole["count"] > 2
    assert page(1_000_000, 100)["results"] == []


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/", 404),
        ("/api/nowhere", 404),
        ("/api/items/1/2", 404),
        ("/api/items/one", 422),
        ("/api/search?q=%00", 400),
        pytest.param("/api/predictions?" + "item=1&" * 2000, 400, id="crowded"),
    ],
)
def test_every_refusal_is_json_with_a_reason(client, db, path, status):
    reply = client.get(path)
    assert reply.status_code == status
    assert reply.json()["detail"]


@pytest.mark.skipif(not shutil.which("curl"), reason="The example needs curl.")
def test_the_curl_example_in_the_docs_casts_a_vote(live_server, jokes, tmp_path):
    make_item(jokes)
    docs = (CHECKOUT / "docs/research/api.md").read_text()
    example = re.search(r"```sh\nsite=\S+\n(.*?)```", docs, re.DOTALL)[1]
    script = f"export no_proxy='*'; site={live_server.url}\n{example}"
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, check=True)
    assert Vote.objects.get().value == 8


def test_a_wrong_method_is_explained_in_json(client, db):
    reply = client.put("/api/votes")
    assert reply.status_code == 405
    assert reply["Allow"] in reply.json()["detail"]
