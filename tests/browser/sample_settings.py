"""The real settings, with mail that goes nowhere and a record of the templates that were used."""

from myfreddy.settings import *  # noqa: F403
from myfreddy.settings import TEMPLATES
from tests.browser.sample_site import SECRET_KEY  # noqa: F401

MAIL_CONFIGURED = True
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

LOADERS = [f"django.template.loaders.{name}.Loader" for name in ("filesystem", "app_directories")]
TEMPLATES[0]["APP_DIRS"] = False
TEMPLATES[0]["OPTIONS"]["loaders"] = [("tests.browser.page_templates.RecordingLoader", LOADERS)]
