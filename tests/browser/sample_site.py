"""A real server with a small community on it."""

from contextlib import contextmanager

# Ids are fixed so that tests can go straight to each kind of item.
SHORT, LONG, PICTURE, SOUND, MATURE, MEMBERS_OWN, VIDEO = range(9001, 9008)
TALL_STRIP, WIDE_STRIP = 9051, 9052
NEWCOMER = CLAIM = 9001
# Known, so that a scene can sign the link that a letter would hold.
SECRET_KEY = "the sample site keeps no secrets"


@contextmanager
def serving_sample_site(site):
    """Fills an empty site, and yields its URL."""
    site.environment["MYFREDDY_RATE_LIMITS"] = "off"
    site.environment["DJANGO_SETTINGS_MODULE"] = "tests.browser.sample_settings"
    site.run("shell", "-c", "from tests.browser.sample_community import fill; fill()")
    with site.serving() as url:
        yield url
