from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from members.names import name_key
from participation.invitations.models import Invitation, Invitee
from runtime.admin import LongListAdmin


class ReadOnlyAdmin(LongListAdmin):
    ordering = ("-pk",)
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Invitation)
class InvitationAdmin(ReadOnlyAdmin):
    """Deleting one revokes it."""

    list_display = ("__str__", "inviter", "author", "uses", "max_uses", "expires")
    list_select_related = ("inviter", "author")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return Invitation.objects.usable()


@admin.register(Invitee)
class InviteeAdmin(ReadOnlyAdmin):
    list_display = ("member", "inviter", "joined")
    list_select_related = ("member", "inviter")
    search_fields = ("member__username", "inviter__username")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Invitee], search_term: str
    ) -> tuple[QuerySet[Invitee], bool]:
        key = name_key(search_term.strip())
        found = Q(member__name_key__contains=key) | Q(inviter__name_key__contains=key)
        return queryset.filter(found), False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
