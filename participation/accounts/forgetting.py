from django.db import transaction

from members.models import Visitor
from participation.accounts.erasure import shut_out, votes_to_remove
from participation.accounts.jobs import erase
from runtime.limits import MINUTE

MOST_VOTES_IN_A_REQUEST = 500


def forget(visitor: Visitor) -> bool:
    """Erase a visitor, with their account if any. False means that the worker is still at it."""
    ids = visitor.pk, visitor.member_id
    if not any(ids):
        return True
    is_quick = votes_to_remove(*ids) <= MOST_VOTES_IN_A_REQUEST
    with transaction.atomic():
        # Queued in either case, so that a crash cannot leave someone half forgotten.
        erase.later(*ids, delay=MINUTE if is_quick else 0)
        shut_out(*ids)
    if is_quick:
        erase(*ids)
    return is_quick
