"""Handing what a visitor did before signing in over to their account."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction

from content.favourites.saving import move_favourites
from members.models import Member, Visitor
from members.visitors import visitor_of
from participation.accounts.belongings import belongings, drop_cached_results
from participation.accounts.preferences import MOST_MUTED_WORDS
from voting import amending
from voting.models import Vote
from voting.next_item import MOST_SKIPS
from voting.tally import lock_visitors


def join(visitor: Visitor, member: Member) -> None:
    """Give the account all that the visitor has. Their old cookie stops working."""
    account = visitor_of(member)
    if account.pk is None:
        with suppress(IntegrityError):
            _adopt(visitor, member, account.key)
            return
        # Another of their devices got there first.
        account = visitor_of(member)
    _merge(visitor.pk, account.pk)


@transaction.atomic
def _adopt(visitor: Visitor, member: Member, key: str) -> None:
    if Visitor.objects.filter(pk=visitor.pk, member=None).update(key=key, member=member):
        amending.remove_votes(Vote.objects.filter(visitor=visitor, item__uploader=member))


@transaction.atomic
def _merge(visitor_id: int, account_id: int) -> None:
    lock_visitors([visitor_id, account_id])
    visitor = Visitor.objects.filter(pk=visitor_id, member=None).first()
    if visitor is None:
        # A second click on the same button has already joined them.
        return
    account = Visitor.objects.get(pk=account_id)
    amending.move_to_visitor(visitor, account)
    move_favourites(visitor, account)
    _move_belongings(visitor, account)
    account.choices = _joined_choices(account, visitor)
    account.skipped = _both(account.skipped, visitor.skipped)[-MOST_SKIPS:]
    account.save(update_fields=["choices", "skipped"])
    drop_cached_results(visitor)
    visitor.delete()


def _move_belongings(visitor: Visitor, account: Visitor) -> None:
    """Point the visitor's rows at the account. On a unique conflict, the account's row wins."""
    for relation, rows in belongings(visitor):
        if relation.one_to_one:
            # It describes the visitor as they were before the joining.
            continue
        owner = {relation.field.name: account}
        try:
            with transaction.atomic():
                rows.update(**owner)
        except IntegrityError:
            for pk in list(rows.values_list("pk", flat=True)):
                with suppress(IntegrityError), transaction.atomic():
                    rows.filter(pk=pk).update(**owner)


def _joined_choices(account: Visitor, visitor: Visitor) -> dict[str, Any]:
    """The account's preferences win, but muted words and a research opt-out are kept."""
    choices: dict[str, Any] = visitor.choices | account.choices
    if muted := visitor.choices.get("muted_words"):
        choices["muted_words"] = _both(choices["muted_words"], muted)[:MOST_MUTED_WORDS]
    if not visitor.preferences.in_research:
        choices["in_research"] = False
    return choices


def _both(first: list[Any], second: list[Any]) -> list[Any]:
    return list(dict.fromkeys(first + second))
