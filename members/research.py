from django.db.models import Q

from members.models import Visitor

# How a visitor's key begins until the worker has finished erasing them.
FORGOTTEN = "forgotten:"


def opted_out_ids() -> set[int]:
    """The visitors whose votes must be in no experiment and no export."""
    unwilling = Q(choices__in_research=False) | Q(key__startswith=FORGOTTEN)
    return set(Visitor.objects.filter(unwilling).values_list("pk", flat=True))
