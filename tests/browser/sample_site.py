"""A real server with a small community on it."""

from contextlib import contextmanager

from tests.servers import Site, new_database

# Ids are fixed so that tests can go straight to each kind of item.
SHORT, LONG, PICTURE, SOUND, MATURE, MEMBERS_OWN, VIDEO = range(9001, 9008)
TALL_STRIP, WIDE_STRIP = 9051, 9052
NEWCOMER = CLAIM = 9001
# Known, so that a scene can sign the link that a letter would hold.
SECRET_KEY = "the sample site keeps no secrets"


@contextmanager
def serving_sample_site(folder):
    """Yields the address."""
    with new_database() as database_url:
        site = Site(
            folder,
            database_url,
            MYFREDDY_RATE_LIMITS="off",
            DJANGO_SETTINGS_MODULE="tests.browser.sample_settings",
        )
        site.run("shell", "-c", "from tests.browser.sample_community import fill; fill()")
        with site.serving() as address:
            yield address
