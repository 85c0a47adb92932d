"""The real settings, with mail that goes nowhere and a record of the templates that were used."""

from myfreddy.settings import *  # noqa: F403
from myfreddy.settings import TEMPLATES
from tests.browser.page_templates import RecordingLoader
from tests.browser.sample_site import SECRET_KEY  # noqa: F401

MAIL_CONFIGURED = True
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

TEMPLATES[0]["OPTIONS"]["loader"] = RecordingLoader(TEMPLATES[0]["DIRS"])
