import pytest
from django.db import connection
from django.db.models import F

from members.models import Member
from members.visitors import store, visitor_of
from runtime.prepared import run_prepared
from runtime.queries import Lookup
from tests.cast import make_member

pytestmark = pytest.mark.django_db


def test_a_lookup_builds_what_the_orm_would_in_one_query(django_assert_num_queries):
    voter, idler = make_member("voter"), make_member("idler")
    visitor = store(visitor_of(voter))
    members = Member.objects.select_related("visitor").defer("last_login")
    lookup = Lookup(lambda: members.annotate(alias=F("username")), "id")

    with django_assert_num_queries(1):
        found = {member.alias: member for member in lookup.many([voter.pk, idler.pk])}
        assert not hasattr(found["idler"], "visitor")
        joined = found["voter"].visitor
        assert (joined.pk, joined.created, joined.choices) == (visitor.pk, visitor.created, {})
        assert joined.member is found["voter"]
        assert found["voter"].date_joined == voter.date_joined
    assert found["voter"].get_deferred_fields() == {"last_login"}


@pytest.mark.django_db(transaction=True)
def test_a_prepared_statement_runs_again_on_a_new_connection():
    member = make_member("voter")
    statement = "SELECT username FROM members_member WHERE id = %s"
    assert run_prepared(statement, [member.pk]) == [("voter",)]
    assert run_prepared("SELECT COUNT(*) FROM members_member", []) == [(1,)]
    connection.close()
    assert run_prepared(statement, [member.pk]) == [("voter",)]
