import pytest

from members.models import Member
from members.roles import Role, role_of
from tests.cast import client_of, make_member


@pytest.fixture
def boss(db):
    return make_member("boss", is_staff=True, is_superuser=True)


def give_role(admin, member, role):
    typed = {"username": member.username, "email": member.email, "approvals": 0, "is_active": "on"}
    page = client_of(admin).post(
        f"/admin/members/member/{member.pk}/change/", typed | {"role": role}
    )
    member.refresh_from_db()
    return page


@pytest.mark.parametrize("role", Role)
def test_a_role_sets_flags_that_agree(boss, member, role):
    give_role(boss, member, role)
    assert role_of(member) == role
    assert member.can_moderate == (role in (Role.MODERATOR, Role.ADMIN))
    assert member.is_staff == (role in (Role.RESEARCHER, Role.ADMIN))


def test_the_only_admin_cannot_step_down_until_there_is_another(boss, member):
    assert "The site needs an admin" in give_role(boss, boss, Role.MEMBER).text
    client_of(boss).post(f"/admin/members/member/{boss.pk}/delete/", {"post": "yes"})
    assert role_of(Member.objects.get(pk=boss.pk, is_active=True)) == Role.ADMIN
    give_role(boss, member, Role.ADMIN)
    give_role(boss, boss, Role.MEMBER)
    assert role_of(boss) == Role.MEMBER
