"""Forgetting someone. Each step can be run again, so the worker finishes what was interrupted."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Sum

from content.models import Item, Status
from content.search.jobs import save_snapshot
from content.search.live import discard_snapshots
from members.mail import cancel_mail
from members.models import Member, Visitor
from members.research import FORGOTTEN
from participation.accounts.belongings import drop_cached_results
from participation.posting.holding import release_all
from runtime.sqlite.journal import empty_journal
from voting import amending
from voting.deleting import delete_items, take_down
from voting.models import Vote
from voting.tally import lock_visitors

ITEMS_AT_ONCE = 50


def shut_out(visitor_id: int | None, member_id: int | None) -> None:
    """The quick first step: nobody can act as them, and the public sees nothing they uploaded."""
    Visitor.objects.filter(pk=visitor_id or 0).update(key=f"{FORGOTTEN}{visitor_id}")
    if member := Member.objects.filter(pk=member_id or 0).first():
        Member.objects.filter(pk=member.pk).update(is_active=False, password="!")
        cancel_mail(member)
        theirs = Item.objects.filter(uploader=member)
        # These become redirects, which are nobody's, so the later steps would not find them.
        merged = theirs.filter(status=Status.MERGED)
        _erase_from_admin_log(Item, list(merged.values_list("pk", flat=True)))
        take_down(theirs)


def votes_to_remove(visitor_id: int | None, member_id: int | None) -> int:
    on_their_items = Item.objects.filter(uploader=member_id or 0).aggregate(n=Sum("vote_count"))
    return Vote.objects.filter(visitor=visitor_id or 0).count() + int(on_their_items["n"] or 0)


def erase_visitor(visitor: Visitor) -> None:
    """Take their votes out of the tallies. Everything else cascades from their row."""
    votes = Vote.objects.filter(visitor=visitor)
    amending.remove_votes(votes)
    with transaction.atomic():
        lock_visitors([visitor.pk])
        # One that was on its way may have landed since.
        amending.remove_votes(votes)
        drop_cached_results(visitor)
        Visitor.objects.filter(pk=visitor.pk).delete()


def erase_member(member: Member) -> None:
    if visitor := Visitor.objects.filter(member=member).first():
        erase_visitor(visitor)
    while ids := list(member.items.values_list("pk", flat=True)[:ITEMS_AT_ONCE]):
        _erase_from_admin_log(Item, ids)
        delete_items(ids)
    # Whether or not they have items now: the saved index may hold some that they deleted.
    if discard_snapshots():
        save_snapshot.later()
    with transaction.atomic():
        cancel_mail(member)
        release_all(member)
        _erase_from_admin_log(Member, [member.pk])
        Member.objects.filter(pk=member.pk).delete()
    empty_journal()


def _erase_from_admin_log(model: type[Item] | type[Member], ids: list[int]) -> None:
    """The admin's log copies names and titles, and has no foreign key that would cascade."""
    kind = ContentType.objects.get_for_model(model)
    LogEntry.objects.filter(content_type=kind, object_id__in=map(str, ids)).delete()
