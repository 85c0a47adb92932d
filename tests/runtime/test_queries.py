"""The vote's plain SQL gives what the ORM gives, whatever fields the models gain."""

import pytest
from django.db import models

from content.display import item_with_id
from content.models import Item
from members.models import Member, Visitor
from members.visitors import member_with_visitor, store, visitor_of, visitor_with_token
from tests.cast import make_item

pytestmark = pytest.mark.django_db


def values_of(instance):
    values = [getattr(instance, field.attname) for field in instance._meta.concrete_fields]
    return [(value, type(value)) for value in values]


def assert_as_the_orm_reads(instance):
    assert values_of(instance) == values_of(type(instance).objects.get(pk=instance.pk))


def test_an_item_comes_with_its_uploaders_name(jokes, member):
    item = item_with_id(make_item(jokes, uploader=member).pk)
    assert_as_the_orm_reads(item)
    assert item.uploader_name == "member"
    assert item_with_id(item.pk + 1) is None


def test_a_visitor_is_found_by_their_token():
    stored = store(visitor_with_token("token"))
    found = visitor_with_token("token")
    assert found == stored
    assert_as_the_orm_reads(found)


def test_a_member_and_their_visitor_take_one_query(member, newcomer, django_assert_num_queries):
    stored = store(visitor_of(member))
    with django_assert_num_queries(2):
        voter, idler = member_with_visitor(member.pk), member_with_visitor(newcomer.pk)
        assert (voter.visitor.pk, idler.visitor.pk) == (stored.pk, None)
        assert voter.visitor.member is voter
    assert_as_the_orm_reads(voter)
    assert_as_the_orm_reads(voter.visitor)


@pytest.mark.parametrize("model", [Item, Member, Visitor])
def test_no_field_needs_a_conversion_that_from_row_lacks(model):
    unsupported = (models.DecimalField, models.DurationField, models.UUIDField)
    assert not [field for field in model._meta.concrete_fields if isinstance(field, unsupported)]
