from datetime import date, datetime, time
from functools import cache, cached_property, lru_cache
from typing import Any, ClassVar
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.contrib.sessions.base_session import AbstractBaseSession
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from members.names import LONGEST_NAME, NameKeyField, name_key, validate_name
from members.preferences import Preferences
from runtime.configuration import Configuration

# Weights are whole thousandths, so that adding and taking back a vote is exact.
FULL_WEIGHT = 1000

NAME_TAKEN = _("This name, or one that looks like it, is taken.")
EMAIL_TAKEN = _("Another account has this mail address.")


class MemberManager(UserManager["Member"]):
    def named(self, name: str) -> models.QuerySet["Member"]:
        return self.filter(name_key=name_key(name)) if name.isprintable() else self.none()

    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.named(username or "").get()

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "Member":
        self.model(username=username, email=email or "").clean()
        return super().create_superuser(username, email, password, **fields)


class Member(AbstractUser):
    """A visitor's account. A ban turns `is_active` off."""

    username = models.CharField(
        _("name"),
        max_length=LONGEST_NAME,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = NameKeyField(unique=True, editable=False)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    is_moderator = models.BooleanField(
        default=False, help_text="Works the moderators' and the editors' queues."
    )
    approvals = models.PositiveIntegerField(
        default=0, help_text="How many of their contributions moderators have approved."
    )
    is_unclaimed = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="An author of imported posts who has not signed up. Nobody can sign in as them.",
    )
    is_invited = models.BooleanField(
        "trusted as invited",
        default=False,
        db_default=False,
        help_text="They post without waiting, and their votes weigh in full from the start.",
    )
    claim_network = models.BigIntegerField(
        null=True, editable=False, help_text="A keyed hash of where they last gave their email."
    )
    # In this row, which every request reads anyway, so that the header needs no query.
    has_unread = models.BooleanField(default=False, db_default=False, editable=False)

    objects: ClassVar[MemberManager] = MemberManager()

    class Meta:
        verbose_name = "member"
        constraints = [
            models.UniqueConstraint(
                fields=["email"], condition=~models.Q(email=""), name="one_account_per_address"
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self._normalise()
        # Django's own mark of a new password. A stronger hash of the old one does not set it.
        if self.pk and self._password is not None:  # type: ignore[attr-defined]
            self.api_tokens.all().delete()
        super().save(*args, **kwargs)
        if not kwargs.get("update_fields") or "email" in kwargs["update_fields"]:
            # Drops allauth's record of a former email. A new password also cancels a claim.
            self.emailaddress_set.exclude(email=self.email).delete()  # type: ignore[attr-defined]

    def clean(self) -> None:
        self._normalise()
        others = Member.objects.exclude(pk=self.pk)
        if self.username and others.filter(name_key=name_key(self.username)).exists():
            raise ValidationError({"username": NAME_TAKEN})
        if self.email and others.filter(email=self.email).exists():
            raise ValidationError({"email": EMAIL_TAKEN})

    @property
    def can_moderate(self) -> bool:
        return self.is_active and (self.is_moderator or self.is_superuser)

    def set_password(self, raw_password: str | None) -> None:
        """Whoever is given a password has the account, also by the admin's reset link."""
        super().set_password(raw_password)
        if raw_password is not None:
            self.is_unclaimed = False

    def get_session_auth_hash(self) -> str:
        return _session_hash(self.password, settings.SECRET_KEY)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username

    def _normalise(self) -> None:
        self.username = self.normalize_username(self.username)
        self.email = self.email.lower()


@lru_cache(maxsize=2048)
def _session_hash(password: str, secret_key: str) -> str:
    """Django's session hash, cached because every request checks it."""
    return AbstractUser.get_session_auth_hash(Member(password=password))


class Session(AbstractBaseSession):
    """A session with a foreign key to its member, so that deleting the member deletes it."""

    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="sessions")


class ApiToken(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)
    last_used = models.DateField(null=True)

    def __str__(self) -> str:
        return self.name


class Visitor(models.Model):
    """Anyone who votes. The row is first stored with a vote, a favourite or a preference."""

    key = models.CharField(
        unique=True,
        max_length=255,
        help_text="The hash of a cookie, `member:` and an id, or `imported:` and a name.",
    )
    member = models.OneToOneField(Member, models.PROTECT, null=True, blank=True)
    created = models.DateTimeField(default=timezone.now)
    choices = models.JSONField(default=dict, help_text="The preferences that they changed.")
    skipped = models.JSONField(default=list, help_text="Items that they passed without a vote.")
    favourite_revision = models.BigIntegerField(
        default=0, db_default=0, help_text="Grows when their favourites change."
    )

    # Only the voting app writes the rest, under the row's lock. Anyone may set `unweighed`.
    vote_revision = models.BigIntegerField(default=0, help_text="Grows when their votes change.")
    removal_revision = models.BigIntegerField(default=0, help_text="When a vote last went away.")
    credibility = models.SmallIntegerField(default=FULL_WEIGHT)
    standing = models.SmallIntegerField(default=0)
    void = models.BooleanField(default=False, help_text="Their new votes count for nothing.")
    unweighed = models.BooleanField(default=False, help_text="They voted since the last weighing.")

    class Meta:
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(unweighed=True), name="visitor_unweighed"
            )
        ]

    def __str__(self) -> str:
        return f"Visitor {self.pk}"

    @cached_property
    def preferences(self) -> Preferences:
        return Preferences.from_json(self.choices)

    @property
    def cache_prefix(self) -> str:
        """The prefix of their keys in the cache table, by which those are erased with them."""
        return f"visitor:{self.pk}:"


class Access(models.TextChoices):
    OPEN = "open", _("Open: anyone can read, vote and join")
    INVITE = "invite", _("By invitation: anyone can read and vote, but joining needs an invitation")
    PRIVATE = "private", _("Private: members only")


@cache
def time_zone_choices() -> list[tuple[str, str]]:
    return [(name, name) for name in sorted(available_timezones() - {"localtime", "Factory"})]


class SiteSettings(Configuration):
    name = models.CharField(max_length=60, default="myFreddy")
    access = models.CharField("who may come in", max_length=8, choices=Access, default=Access.OPEN)
    trust_invited = models.BooleanField(
        "trust invited members",
        default=True,
        help_text="They post without waiting, and their votes weigh in full from the start.",
    )
    languages = models.JSONField(default=list, blank=True, help_text="Empty means all.")
    time_zone = models.CharField(
        max_length=64,
        choices=time_zone_choices,
        default="UTC",
        db_default="UTC",
        help_text="The site's day begins at midnight there.",
    )
    rules = models.TextField(blank=True, help_text="Empty shows the built-in rules.")
    contact = models.CharField(
        max_length=200, blank=True, help_text="Whom visitors write to about their data."
    )
    approvals_needed = models.PositiveSmallIntegerField(
        default=2,
        help_text="A member's uploads, edits, comments and links wait for a moderator until this "
        "many were approved. 0 publishes everything at once.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return self.name

    @property
    def spoken_languages(self) -> tuple[str, ...]:
        known = tuple(code for code, _name in settings.LANGUAGES)
        return tuple(code for code in known if code in self.languages) or known

    @property
    def is_private(self) -> bool:
        return self.access == Access.PRIVATE

    @property
    def needs_invitation(self) -> bool:
        return self.access != Access.OPEN

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    def midnight(self, day: date) -> datetime:
        """When that day begins."""
        return datetime.combine(day, time.min, self.zone)
