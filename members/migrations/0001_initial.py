import django.db.models.deletion
import django.utils.timezone
import members.models
import members.names
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="myFreddy", max_length=60)),
                (
                    "rules",
                    models.TextField(blank=True, help_text="Empty shows the built-in rules."),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="Whom visitors write to about their data.",
                        max_length=200,
                    ),
                ),
                (
                    "approvals_needed",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="A member's uploads, edits, comments and links wait for a moderator until this many were approved. 0 publishes everything at once.",
                    ),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={
                            "unique": "This name, or one that looks like it, is taken."
                        },
                        max_length=30,
                        unique=True,
                        validators=[members.names.validate_name],
                        verbose_name="name",
                    ),
                ),
                ("name_key", members.names.NameKeyField(editable=False, unique=True)),
                (
                    "is_moderator",
                    models.BooleanField(
                        default=False, help_text="Works the moderators' and the editors' queues."
                    ),
                ),
                (
                    "approvals",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="How many of their contributions moderators have approved.",
                    ),
                ),
                (
                    "has_unread",
                    models.BooleanField(db_default=False, default=False, editable=False),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "member",
            },
            managers=[
                ("objects", members.models.MemberManager()),
            ],
        ),
        migrations.CreateModel(
            name="Session",
            fields=[
                (
                    "session_key",
                    models.CharField(
                        max_length=40, primary_key=True, serialize=False, verbose_name="session key"
                    ),
                ),
                ("session_data", models.TextField(verbose_name="session data")),
                ("expire_date", models.DateTimeField(db_index=True, verbose_name="expire date")),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sessions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "session",
                "verbose_name_plural": "sessions",
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Visitor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="The hash of a cookie, `member:` and an id, or `imported:` and a name.",
                        max_length=255,
                        unique=True,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "choices",
                    models.JSONField(default=dict, help_text="The preferences that they changed."),
                ),
                (
                    "skipped",
                    models.JSONField(
                        default=list, help_text="Items that they passed without a vote."
                    ),
                ),
                (
                    "favourites",
                    models.JSONField(
                        default=list, help_text="Items that they saved, oldest first."
                    ),
                ),
                (
                    "vote_revision",
                    models.BigIntegerField(default=0, help_text="Grows when their votes change."),
                ),
                (
                    "removal_revision",
                    models.BigIntegerField(default=0, help_text="When a vote last went away."),
                ),
                ("credibility", models.SmallIntegerField(default=1000)),
                ("standing", models.SmallIntegerField(default=0)),
                (
                    "void",
                    models.BooleanField(
                        default=False, help_text="Their new votes count for nothing."
                    ),
                ),
                (
                    "unweighed",
                    models.BooleanField(
                        default=False, help_text="They voted since the last weighing."
                    ),
                ),
                (
                    "member",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                condition=models.Q(("email", ""), _negated=True),
                fields=("email",),
                name="one_account_per_address",
            ),
        ),
        migrations.AddIndex(
            model_name="visitor",
            index=models.Index(
                condition=models.Q(("unweighed", True)), fields=["id"], name="visitor_unweighed"
            ),
        ),
    ]
