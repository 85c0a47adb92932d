from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from content.display import item_or_404
from content.models import Item, Status
from members.models import Visitor
from runtime import local_caches
from tests.cast import at_once, make_item, make_subject, make_visitor, vote
from voting import amending, ballot
from voting.deleting import delete_items
from voting.history import history_of
from voting.merging import move_votes
from voting.models import Vote
from voting.weighing import weigh_visitors

ACTS = ["cast", "cast", "cast", "withdraw", "void", "unvoid", "merge", "part", "join", "weigh"]
one_of_three = st.integers(0, 2)


def perform(act, visitor, other_visitor, item, other_item, value):
    match act:
        case "cast":
            ballot.cast(visitor, item_or_404(item.pk), value, network=value % 2)
        case "withdraw":
            amending.withdraw(visitor, item.pk)
        case "void" | "unvoid":
            amending.set_void(visitor.votes.all(), act == "void")
        case "merge":
            if not Item.objects.filter(pk=other_item.pk, status=Status.MERGED):
                Item.objects.filter(pk=item.pk).change(status=Status.MERGED, merged_into=other_item)
                move_votes(item.pk)
        case "part":
            Item.objects.filter(pk=item.pk).change(status=Status.PUBLISHED, merged_into=None)
            move_votes(*Item.objects.values_list("pk", flat=True))
        case "join":
            amending.move_to_visitor(visitor, other_visitor)
        case "weigh":
            weigh_visitors()


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.sampled_from(ACTS), one_of_three, one_of_three, st.integers(1, 10)),
        min_size=8,
        max_size=20,
    )
)
def test_totals_and_histories_equal_a_recount_after_anything(jokes, steps):
    local_caches.forget_all()
    with transaction.atomic():
        visitors, items = [make_visitor() for _ in "abc"], [make_item(jokes) for _ in "abc"]
        for act, who, what, value in steps:
            perform(act, visitors[who], visitors[who - 1], items[what], items[what - 1], value)
            for visitor in Visitor.objects.all():
                history = history_of(visitor)
                remembered = list(zip(history.item_ids, history.values, strict=True))
                assert remembered == list(
                    visitor.votes.exclude(item__status=Status.MERGED)
                    .order_by("time")
                    .values_list("item", "value")
                )
        assert amending.recount([item.pk for item in items]) == []
        transaction.set_rollback(True)


def test_a_recount_finds_and_mends_a_wrong_tally(item):
    vote(item, 4, 6)
    Item.objects.filter(pk=item.pk).update(histogram=[9] * 10, vote_count=90)
    assert amending.recount([item.pk]) == [item.pk]
    assert Item.objects.get(pk=item.pk).average == 5


def test_a_void_vote_stays_void_when_it_is_changed(item):
    visitor = make_visitor()
    ballot.cast(visitor, item, 10)
    amending.set_void(visitor.votes.all(), True)
    ballot.cast(visitor, item, 9)
    assert Item.objects.get(pk=item.pk).vote_count == 0
    assert history_of(visitor).values.tolist() == [9]


def test_of_two_votes_that_join_the_later_stays(jokes):
    first, second = make_item(jokes), make_item(jokes)
    phone, account = make_visitor(), make_visitor()
    for visitor, item, value in [(phone, first, 1), (account, first, 2), (account, second, 3)]:
        ballot.cast(visitor, item, value)
    ballot.cast(phone, second, 4)
    amending.move_to_visitor(phone, account)
    assert set(Vote.objects.values_list("visitor", "value")) == {(account.pk, 2), (account.pk, 4)}


def test_deleting_an_item_takes_its_votes_along(jokes, item):
    kept = make_item(jokes)
    vote(item, 1, 2, 3)
    vote(kept, 4)
    delete_items([item.pk])
    assert list(Item.objects.all()) == [kept]
    assert Vote.objects.get().value == 4


def test_voting_voiding_and_recounting_at_once_keep_the_totals(transactional_db):
    jokes = make_subject()
    items = [make_item(jokes) for _ in range(5)]
    ids = [item.pk for item in items]

    def voter(visitor):
        for turn in range(25):
            ballot.cast(visitor, items[(turn * visitor.pk) % 5], turn % 10 + 1, network=1)

    def moderator():
        for turn in range(10):
            amending.set_void(Vote.objects.all(), turn % 2 == 0)

    def auditor():
        return [wrong for _ in range(10) for wrong in amending.recount(ids)]

    voters = [lambda visitor=make_visitor(): voter(visitor) for _ in range(4)]  # noqa: B008
    assert at_once(auditor, moderator, *voters)[0] == []
    assert amending.recount(ids) == []
