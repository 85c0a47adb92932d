import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.browser.party_steps import RemoteGuest
from tests.servers import Site, Voter, new_database

ADD_JOKES = "from tests.cast import *; jokes = make_subject(); [make_item(jokes) for _ in range(9)]"


@pytest.mark.slow
def test_a_round_carries_on_after_the_server_is_killed_and_the_site_restored(site, tmp_path):
    site.run("shell", "-c", ADD_JOKES)
    with site.serving() as address:
        host = Voter(address)
        subject = LexborHTMLParser(host.get(f"{address}/party/").text).css_first("[checked]")
        form = {"subject_ids": subject.attrs["value"], "length": 5, "patience": 10}
        form["csrfmiddlewaretoken"] = host.cookies["csrftoken"]
        party_url = host.post(f"{address}/party/", form).url
        ann, bob = (RemoteGuest(party_url, name) for name in ("Ann", "Bob"))
        ann.send_form("control", move="start")
        ann.play(9)
    site.run("backup", tmp_path / "backup.zip")
    with new_database() as database_url:
        other = Site(tmp_path / "other", database_url)
        other.run("restore", tmp_path / "backup.zip")
        with other.serving() as new_address:
            bob.party_url = party_url.replace(address, new_address)
            bob.play(4)
            screen = LexborHTMLParser(host.get(bob.party_url).text)
    assert screen.css_first(".party-verdict .vote").text() == "6.5"
