"""Safe defaults. docs/running/reference.md lists the variables that change them."""

import socket
from pathlib import Path
from urllib.parse import urlsplit

from members.account_settings import *  # noqa: F403
from myfreddy import environment

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_FOLDER = environment.data_folder()
BACKUP_FOLDER = environment.path("MYFREDDY_BACKUPS", DATA_FOLDER / "backups")

DEBUG = environment.switch("MYFREDDY_DEBUG", False)
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {"default": {"BACKEND": "myfreddy.cache.TableCache"}}

SITE_URL = environment.site_url()
# None trusts one proxy if it is on this machine, and no other.
TRUSTED_PROXIES = (
    environment.number("MYFREDDY_PROXIES", 0) if environment.text("MYFREDDY_PROXIES") else None
)
READ_PICTURES = environment.switch("MYFREDDY_READ_PICTURES", True)
RATE_LIMITS = environment.switch("MYFREDDY_RATE_LIMITS", True)
ACCOUNT_RATE_LIMITS = RATE_LIMITS and ACCOUNT_LIMITS  # noqa: F405
PLUGINS = environment.words("MYFREDDY_PLUGINS")

INSTALLED_APPS = [
    "myfreddy",
    "myfreddy.backups",
    "participation.accounts",
    "participation.captions",
    "participation.challenges",
    "participation.exports",
    "participation.imports",
    "participation.inbox",
    "participation.invitations",
    "participation.moderation",
    "participation.notifications",
    "participation.party",
    "participation.posting",
    "participation.reposts",
    "participation.sharing",
    "voting",
    "voting.daily",
    "voting.experiments",
    "voting.taste",
    "directory",
    "directory.links",
    "content",
    "content.comments",
    "content.favourites",
    "content.media",
    "content.reading",
    "content.search",
    "agent",
    "members",
    "runtime",
    "allauth",
    "allauth.account",
    "django_htmx",
    "ninja",
    "myfreddy.admin_site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "myfreddy.middleware.GuardMiddleware",
    "participation.party.polling.PollMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "myfreddy.compression.CompressionMiddleware",
    "myfreddy.cross_site.CrossSiteMiddleware",
    "myfreddy.double_clicks.DoubleClickMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "members.access.PrivateSiteMiddleware",
    "members.middleware.VisitorMiddleware",
    "agent.middleware.FreddyMiddleware",
]

ROOT_URLCONF = "myfreddy.urls"
WSGI_APPLICATION = "myfreddy.wsgi.application"
AUTH_USER_MODEL = "members.Member"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

TEMPLATES = [
    {
        "NAME": "jinja2",
        "BACKEND": "runtime.templating.backend.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "runtime.templating.environment.environment",
            "context_processors": [
                "django.contrib.messages.context_processors.messages",
                "members.context.site_and_preferences",
            ],
        },
    },
    {  # For the admin.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates" / "django"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "members.context.site_and_preferences",
            ],
        },
    },
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("el", "Ελληνικά")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATICFILES_DIRS = [ASSETS / "static"]
MEDIA_URL = "/media/"
MEDIA_ROOT = DATA_FOLDER / "uploads"
FILE_UPLOAD_HANDLERS = ["participation.posting.receiving.LimitedUploadHandler"]
STORAGES = {
    "default": environment.upload_store(),
    "staticfiles": {"BACKEND": "myfreddy.static_files.StaticFiles"},
}

_public = urlsplit(SITE_URL)
ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    _public.netloc.removesuffix(f":{_public.port}") or socket.gethostname(),
    *environment.words("MYFREDDY_HOSTS"),
]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
HTTPS = _public.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = 365 * 86_400 if HTTPS else 0
# Whether sister sites under the same domain must use HTTPS is not this site's to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

EMAIL_BACKEND = "members.smtp.EmailBackend"
EMAIL_HOST = environment.text("MYFREDDY_MAIL_HOST")
EMAIL_PORT = environment.number("MYFREDDY_MAIL_PORT", 587)
EMAIL_HOST_USER = environment.text("MYFREDDY_MAIL_USER")
EMAIL_HOST_PASSWORD = environment.text("MYFREDDY_MAIL_PASSWORD")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = environment.switch("MYFREDDY_MAIL_TLS", True) and not EMAIL_USE_SSL
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = environment.text("MYFREDDY_MAIL_FROM", f"freddy@{_public.hostname}")
# Links in mail never come from a request's Host header, so mail needs the public URL.
MAIL_CONFIGURED = bool(EMAIL_HOST and SITE_URL)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"brief": {"()": "runtime.logs.BriefOutages"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["brief"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "myfreddy": {"level": "INFO"},
        "requests_hardened": {"level": "ERROR"},  # The spider reports its refusals itself.
        "runtime": {"level": "INFO"},
    },
}
