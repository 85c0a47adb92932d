import pytest
from django.core.exceptions import ImproperlyConfigured

from myfreddy import environment


@pytest.mark.parametrize(
    "url",
    [
        "fun.test",
        "https://fun.test:abc",
        "https://[fun",
        "https://fun.test?a",
        "https://:80",
        "https://me@fun.test",
        "https://αστεία.test",
    ],
)
def test_a_wrong_public_address_is_named(monkeypatch, url):
    monkeypatch.setenv("MYFREDDY_URL", url)
    with pytest.raises(ImproperlyConfigured, match="MYFREDDY_URL must"):
        environment.site_url()


@pytest.mark.parametrize("url", ["https://fun.test", "http://[::1]:8000"])
def test_a_public_address_may_have_capitals_and_a_last_slash(monkeypatch, url):
    monkeypatch.setenv("MYFREDDY_URL", f"{url.upper()}/")
    assert environment.site_url() == url


@pytest.mark.parametrize(
    "url", ["mysql://db.test/x", "postgres://me:se[cret@db.test/x", "postgres://db.test"]
)
def test_a_wrong_database_address_is_named_without_its_password(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refusal:
        environment.database(tmp_path)
    assert "cret" not in str(refusal.value)
