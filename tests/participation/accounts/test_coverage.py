"""Fails when a new model holds something about a person that "forget me" would miss."""

import re

from django.apps import apps
from django.db.models import CASCADE, PROTECT, SET_NULL

from members.models import Member, Visitor
from participation.accounts.belongings import relations_to

ERASED_STEP_BY_STEP = {"voting.vote.visitor", "content.item.uploader", "members.visitor.member"}
# Rows that stay, without the name. The privacy page must say so.
OUTLIVES = {
    "directory.link.suggested_by",
    "imports.importedauthor.member",
    "invitations.invitee.inviter",
    "moderation.action.member",
    "moderation.action.moderator",
    "moderation.action.undone_by",
}


def label(field):
    return f"{field.model._meta.label_lower}.{field.name}"


def test_every_relation_to_a_person_is_erased_or_known_to_outlive_them():
    found = {
        label(relation.field): relation.on_delete
        for relation in relations_to(Member) + relations_to(Visitor)
        if relation.on_delete is not CASCADE
    }
    assert found == dict.fromkeys(ERASED_STEP_BY_STEP, PROTECT) | dict.fromkeys(OUTLIVES, SET_NULL)


def test_nothing_protects_a_row_that_goes_with_a_person():
    doomed, blockers = [Member, Visitor, apps.get_model("content.Item")], set()
    for model in doomed:
        for relation in relations_to(model):
            if relation.on_delete is CASCADE and relation.related_model not in doomed:
                doomed.append(relation.related_model)
            elif relation.on_delete not in (CASCADE, SET_NULL):
                blockers.add(label(relation.field))
    assert blockers == ERASED_STEP_BY_STEP | {"voting.vote.item"}


def test_no_model_points_at_a_person_without_a_foreign_key():
    personal = re.compile(r"(visitor|member|user|author|uploader|moderator)(_id|_key|_name)?")
    fields = [field for model in apps.get_models() for field in model._meta.concrete_fields]
    assert [label(f) for f in fields if personal.fullmatch(f.name) and not f.is_relation] == []
