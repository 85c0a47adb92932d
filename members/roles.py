"""A member's role: one plain choice in place of Django's three flags."""

from django.db import models

from members.models import Member


class Role(models.TextChoices):
    MEMBER = "member", "Member"
    RESEARCHER = "researcher", "Researcher: reads the experiments' dashboards"
    MODERATOR = "moderator", "Moderator: works the moderators' and the editors' queues"
    ADMIN = "admin", "Admin: may do everything"


def role_of(member: Member) -> Role:
    if member.is_superuser and member.is_staff:
        return Role.ADMIN
    if member.is_moderator or member.is_superuser:
        return Role.MODERATOR
    return Role.RESEARCHER if member.is_staff else Role.MEMBER


def flags_of(role: str) -> dict[str, bool]:
    return {
        "is_staff": role in (Role.RESEARCHER, Role.ADMIN),
        "is_moderator": role == Role.MODERATOR,
        "is_superuser": role == Role.ADMIN,
    }


def are_the_last_admins(members: list[Member]) -> bool:
    """Whether nobody could run the site without them."""
    admins = Member.objects.filter(is_active=True, is_staff=True, is_superuser=True)
    return admins.exists() and not admins.exclude(pk__in=[each.pk for each in members]).exists()
