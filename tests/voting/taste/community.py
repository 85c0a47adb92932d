from content.models import Item
from tests.cast import make_visitor
from voting import amending
from voting.models import Vote


def store_votes(votes, item_of):
    """Put a library `Votes` into the database at full weight, each visitor a new one."""
    visitors = {number: make_visitor(vote_revision=1) for number in set(votes.visitors)}
    Vote.objects.bulk_create(
        Vote(visitor=visitors[number], item=item_of[item], value=value, time=0, revision=1)
        for number, item, value in zip(votes.visitors, votes.items, votes.values, strict=True)
    )
    amending.recount(list(Item.objects.values_list("pk", flat=True)))
