"""The admin for members. It is in this app because it bans and erases them."""

from collections.abc import Iterable
from typing import Any

from allauth.account.admin import EmailAddress
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from members.models import Member
from members.names import name_key
from members.reset_links import reset_link
from members.roles import Role, are_the_last_admins, flags_of, role_of
from members.visitors import visitor_of
from participation.accounts.forgetting import forget
from participation.moderation import banning
from runtime.admin import LongListAdmin
from runtime.refusals import Refusal
from voting.weighing import reweigh_member

# allauth registers its copy of the emails, but the one to edit is the member's own.
admin.site.unregister(EmailAddress)
# `members.roles` takes their place.
admin.site.unregister(Group)


LAST_ADMIN = "The site needs an admin. Make someone else one first."


class MemberForm(UserChangeForm):  # type: ignore[type-arg]
    role = forms.ChoiceField(choices=Role, widget=forms.RadioSelect)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["role"] = role_of(self.instance).value
        # So that saving a page from before a ban does not lift it.
        self.fields["is_active"].show_hidden_initial = True
        self.fields["is_active"].help_text = "Unticking bans them. Ticking lifts all of a ban."

    def clean(self) -> None:
        super().clean()
        stays = self.cleaned_data.get("role") == Role.ADMIN and self.cleaned_data.get("is_active")
        if not stays and are_the_last_admins([self.instance]):
            raise forms.ValidationError(LAST_ADMIN)


@admin.register(Member)
class MemberAdmin(LongListAdmin, UserAdmin):  # type: ignore[type-arg]
    form = MemberForm
    list_display = ("username", "email", "standing", "approvals", "joined")
    list_filter = ("is_active", "is_moderator", "is_superuser")
    list_per_page = 15
    search_fields = ("username", "email")
    ordering = ("-pk",)
    actions = ("issue_reset_links",)
    readonly_fields = ("date_joined", "last_login")
    fieldsets = (
        (None, {"fields": ("username", "email", "password", "date_joined", "last_login")}),
        ("Trust", {"fields": ("role", "is_invited", "approvals", "is_active")}),
    )
    add_fieldsets = ((None, {"fields": ("username", "email", "password1", "password2")}),)

    @admin.display(ordering="is_active")
    def standing(self, member: Member) -> str:
        return role_of(member).value if member.is_active else "banned"

    @admin.display(ordering="date_joined")
    def joined(self, member: Member) -> str:
        return member.date_joined.date().isoformat()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Member], search_term: str
    ) -> tuple[QuerySet[Member], bool]:
        term = search_term.strip()
        found = Q(name_key__contains=name_key(term)) | Q(email__contains=term.lower())
        return queryset.filter(found) if term else queryset, False

    @admin.action(description="Issue a link to reset the password", permissions=["change"])
    def issue_reset_links(self, request: HttpRequest, members: QuerySet[Member]) -> HttpResponse:
        links = []
        for member in members:
            self.log_change(request, member, "Issued a link to reset the password.")
            links.append((member, reset_link(request, member)))
        context = self.admin_site.each_context(request) | {"title": "Reset links", "links": links}
        return render(request, "admin/members/reset_links.html", context)

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        """Save only the changed fields, since the page may be older than a sign-in or a ban."""
        flags = flags_of(form.cleaned_data["role"]) if "role" in form.changed_data else {}
        for flag, value in flags.items():
            setattr(obj, flag, value)
        changed = {*form.changed_data, *flags, "name_key"} - {"role", "is_active"}
        obj.save(update_fields=changed if change else None)
        if "is_invited" in form.changed_data:
            reweigh_member(obj)
        if "is_active" in form.changed_data and obj.is_active != form.initial["is_active"]:
            editor = Member.objects.get(pk=request.user.pk or 0)
            try:
                if obj.is_active:
                    banning.lift(obj, editor)
                else:
                    banning.ban(obj, editor, reason="")
            except Refusal as refusal:
                self.message_user(request, refusal.message, messages.ERROR)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would stop at their votes and items, which only `forget` may remove."""
        lines = [f"{member}, with their votes, items, files and comments" for member in objs]
        protected = [LAST_ADMIN] if are_the_last_admins(objs) else []
        return lines, {"members": len(lines)}, set(), protected

    def delete_model(self, request: HttpRequest, obj: Member) -> None:
        self.delete_queryset(request, [obj])

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[Member]) -> None:
        for member in queryset:
            forget(visitor_of(member))
