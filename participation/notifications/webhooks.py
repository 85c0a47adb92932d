"""Posting the day's best to the group's chat."""

import html
import json
import logging
import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from content.display import items_for
from members.models import SiteSettings
from members.preferences import DEFAULTS
from participation.notifications import sending
from participation.notifications.models import Service, Webhook
from participation.sharing.previews import preview_of
from runtime.jobs import job
from voting.listing import best_of

PICKS = 3
MARKDOWN = re.compile(r"[\\*_~`|>#@<\[\]:-]")
ESCAPES: dict[Service, Callable[[str], str]] = {
    Service.DISCORD: lambda text: MARKDOWN.sub(r"\\\g<0>", text),
    Service.SLACK: lambda text: html.escape(text, quote=False),
    # Telegram makes any @name a mention, even in plain text.
    Service.TELEGRAM: lambda text: text.replace("@", "@\N{WORD JOINER}"),
}

logger = logging.getLogger(__name__)


@transaction.atomic
def queue_if_due(hour: int) -> None:
    today = SiteSettings.current().today()
    not_yet = Q(posted_on=None) | Q(posted_on__lt=today)
    if Webhook.objects.filter(not_yet, hour__lte=hour).exclude(url="").update(posted_on=today):
        post_best.later()


@job(lane="outgoing")
def post_best(tries: int = 0) -> None:
    if (webhook := Webhook.objects.exclude(url="").first()) is None:
        return
    outcome = "Posted."
    try:
        with translation.override(webhook.language):
            message = _message(webhook)
        if message is None:
            outcome = "Nothing was posted, since no new item had a vote."
        else:
            body = json.dumps(message).encode()
            sending.post(webhook.url, body, {"Content-Type": "application/json"})
    except (sending.RefusedError, sending.UnavailableError) as error:
        outcome = str(error)
        logger.warning("The webhook failed. %s", error)
        if isinstance(error, sending.UnavailableError) and tries < len(sending.RETRY_SECONDS):
            post_best.later(tries + 1, delay=sending.RETRY_SECONDS[tries])
    Webhook.objects.update(outcome=f"{timezone.now():%Y-%m-%d %H:%M} UTC: {outcome}")


def _message(webhook: Webhook) -> dict[str, Any] | None:
    """In the service's own format, in which no title can format text or mention anyone."""
    ids = best_of(DEFAULTS, timezone.now() - timedelta(days=1), limit=PICKS)
    if not (items := [item for item in items_for(ids, DEFAULTS) if item.vote_count]):
        return None
    escape = ESCAPES[Service(webhook.service)]
    lines = [escape(_("The best of the day on %(site)s") % {"site": SiteSettings.current().name})]
    for item in items:
        lines += ["", escape(preview_of(item).title), settings.SITE_URL + item.get_absolute_url()]
    text = "\n".join(lines)
    if webhook.service == Service.DISCORD:
        return {"content": text, "allowed_mentions": {"parse": []}}
    if webhook.service == Service.SLACK:
        return {"text": text, "mrkdwn": False}
    return {"chat_id": webhook.chat_id, "text": text}
