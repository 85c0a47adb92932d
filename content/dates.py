"""An item's date, in the site's time zone."""

from datetime import date, datetime
from functools import lru_cache

from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from members.models import SiteSettings


def day_tag(moment: datetime) -> SafeString:
    """A <time> that says "today", "yesterday" or the date."""
    site = SiteSettings.current()
    return _day_tag(moment.astimezone(site.zone).date(), site.today(), get_language())


@lru_cache(maxsize=4096)
def _day_tag(day: date, today: date, _language: str) -> SafeString:
    recent = {0: gettext("today"), 1: gettext("yesterday")}
    words = recent.get((today - day).days) or date_format(day, "j M Y")
    return format_html('<time datetime="{}">{}</time>', day.isoformat(), words)
