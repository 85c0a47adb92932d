import gzip

from tests.cast import client_of

GZIP = {"Accept-Encoding": "gzip, br"}
FROM_ANOTHER_SITE = GZIP | {"Sec-Fetch-Site": "cross-site"}


def test_pages_are_compressed_to_a_length_that_varies(client, jokes):
    responses = [client.get("/rules/", headers=GZIP) for _ in range(8)]
    assert b"</html>" in gzip.decompress(responses[0].content)
    assert "Accept-Encoding" in responses[0]["Vary"]
    assert len({len(response.content) for response in responses}) > 1


def test_another_site_cannot_have_a_members_page_compressed(client, member):
    assert "Content-Encoding" not in client_of(member).get("/", headers=FROM_ANOTHER_SITE)
    assert client.get("/", headers=FROM_ANOTHER_SITE)["Content-Encoding"] == "gzip"
