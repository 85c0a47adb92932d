from django.core.mail import EmailMessage

from members.sessions import SessionStore
from runtime.jobs import job
from runtime.limits import DAY
from runtime.models import QueuedJob


@job(lane="mail", attempts=8)
def deliver(
    email: str,
    subject: str,
    body: str,
    reply_to: str = "",
    member_id: int | None = None,
    unsubscribe_url: str = "",
) -> None:
    """`member_id` is there for `members.mail.cancel_mail`."""
    message = EmailMessage(subject, body, to=[email], reply_to=[reply_to] if reply_to else None)
    if unsubscribe_url:
        message.extra_headers["List-Unsubscribe"] = f"<{unsubscribe_url}>"
        message.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message.send()


@job(every=DAY)
def sweep_failed_mail() -> None:
    """Delete mail jobs that have failed, because they hold the recipient's email."""
    QueuedJob.objects.filter(name=deliver.name, due_at=None).delete()


@job(every=DAY)
def sweep_sessions() -> None:
    SessionStore.clear_expired()
