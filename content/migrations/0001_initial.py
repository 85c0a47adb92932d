import content.models
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="ItemChange",
            fields=[
                ("item_id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("revision", models.BigIntegerField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Subject",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True)),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True,
                        blank=True,
                        help_text="Its address.",
                        max_length=100,
                        unique=True,
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("el", "Ελληνικά")], default="en", max_length=8
                    ),
                ),
                (
                    "kinds",
                    models.JSONField(
                        default=content.models.text_only,
                        help_text="The kinds of item that it accepts.",
                    ),
                ),
                ("description", models.CharField(blank=True, max_length=200)),
                (
                    "position",
                    models.SmallIntegerField(default=0, help_text="Lower numbers come first."),
                ),
            ],
            options={
                "ordering": ("position", "id"),
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "media_file",
                    models.CharField(blank=True, default="", editable=False, max_length=80),
                ),
                (
                    "thumbnail_file",
                    models.CharField(blank=True, default="", editable=False, max_length=80),
                ),
                (
                    "poster_file",
                    models.CharField(blank=True, default="", editable=False, max_length=80),
                ),
                (
                    "original_file",
                    models.CharField(blank=True, default="", editable=False, max_length=80),
                ),
                (
                    "media_digest",
                    models.CharField(blank=True, default="", editable=False, max_length=64),
                ),
                (
                    "conversion_error",
                    models.CharField(blank=True, default="", editable=False, max_length=300),
                ),
                ("width", models.PositiveIntegerField(default=0, editable=False)),
                ("height", models.PositiveIntegerField(default=0, editable=False)),
                ("duration", models.FloatField(default=0, editable=False, help_text="In seconds.")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("text", "text"),
                            ("picture", "picture"),
                            ("sound", "sound"),
                            ("video", "video"),
                        ],
                        default="text",
                        max_length=8,
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("body", models.TextField(blank=True)),
                (
                    "description",
                    models.TextField(
                        blank=True, help_text="Alt text, for those who cannot see it."
                    ),
                ),
                (
                    "source",
                    models.CharField(blank=True, help_text="Its source or author.", max_length=200),
                ),
                ("mature", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting for approval"),
                            ("published", "published"),
                            ("removed", "removed"),
                            ("merged", "merged"),
                        ],
                        default="published",
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "source_id",
                    models.CharField(
                        blank=True, help_text="The id that it was imported with.", max_length=255
                    ),
                ),
                (
                    "fingerprint",
                    models.CharField(blank=True, help_text="Of title and content.", max_length=64),
                ),
                (
                    "words",
                    models.TextField(
                        blank=True, help_text="Folded and set between spaces, for muting."
                    ),
                ),
                ("histogram", models.JSONField(default=content.models.empty_histogram)),
                ("vote_count", models.IntegerField(default=0)),
                ("vote_sum", models.BigIntegerField(default=0)),
                ("weight_sum", models.BigIntegerField(default=0)),
                ("weighted_sum", models.BigIntegerField(default=0)),
                ("score", models.FloatField(default=5.5)),
                (
                    "tallied_at",
                    models.FloatField(db_index=True, default=0, help_text="Seconds since 1970"),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="merged_items",
                        to="content.item",
                    ),
                ),
            ],
        ),
    ]
