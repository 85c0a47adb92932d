from django.utils import timezone

from members.models import SiteSettings
from participation.notifications import letters, pushing, webhooks
from runtime.jobs import job
from runtime.limits import MINUTE

# Nobody is woken for a joke, even after the site was down all day.
REMINDER_HOURS = range(10, 21)


@job(lane="outgoing", every=15 * MINUTE)
def send_what_is_due() -> None:
    hour = timezone.now().astimezone(SiteSettings.current().zone).hour
    if hour in REMINDER_HOURS:
        pushing.queue_reminders()
    webhooks.queue_if_due(hour)
    letters.send_due_letters()
