import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("content", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="DirectorySettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("margin", "margin"),
                            ("mnb", "mnb"),
                            ("toe", "toe"),
                            ("wn", "wn"),
                            ("spda", "spda"),
                            ("spdwnac", "spdwnac"),
                        ],
                        default="margin",
                        help_text="margin is the most accurate. The others are variants of naive Bayes.",
                        max_length=10,
                        verbose_name="classifier",
                    ),
                ),
                (
                    "self_training",
                    models.BooleanField(
                        default=False,
                        help_text="Also learn from unchecked documents that it is confident of.",
                    ),
                ),
            ],
            options={
                "verbose_name": "directory settings",
                "verbose_name_plural": "directory settings",
            },
        ),
        migrations.CreateModel(
            name="Filing",
            fields=[
                (
                    "filed_by",
                    models.SmallIntegerField(
                        choices=[
                            (0, "Nobody"),
                            (1, "Machine"),
                            (2, "Member"),
                            (3, "Import"),
                            (4, "Editor"),
                        ],
                        db_index=True,
                        default=0,
                    ),
                ),
                ("confidence", models.FloatField(default=0)),
                (
                    "review",
                    models.SmallIntegerField(
                        choices=[
                            (0, "None"),
                            (1, "Not checked yet"),
                            (2, "The page has changed greatly"),
                            (3, "A visitor says the topic is wrong"),
                            (4, "Waiting for approval"),
                        ],
                        default=1,
                    ),
                ),
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="content.item",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Lesson",
            fields=[
                ("revision", models.BigIntegerField(primary_key=True, serialize=False)),
                (
                    "document",
                    models.BigIntegerField(help_text="See `directory.documents.number_of`."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "filed_by",
                    models.SmallIntegerField(
                        choices=[
                            (0, "Nobody"),
                            (1, "Machine"),
                            (2, "Member"),
                            (3, "Import"),
                            (4, "Editor"),
                        ],
                        db_index=True,
                        default=0,
                    ),
                ),
                ("confidence", models.FloatField(default=0)),
                (
                    "review",
                    models.SmallIntegerField(
                        choices=[
                            (0, "None"),
                            (1, "Not checked yet"),
                            (2, "The page has changed greatly"),
                            (3, "A visitor says the topic is wrong"),
                            (4, "Waiting for approval"),
                        ],
                        default=1,
                    ),
                ),
                ("address", models.URLField(max_length=2000)),
                (
                    "key",
                    models.BigIntegerField(
                        help_text="Equal for the spellings of one address.", unique=True
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200)),
                ("description", models.CharField(blank=True, max_length=500)),
                (
                    "page_text",
                    models.TextField(blank=True, help_text="What the spider last read there."),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting for approval"),
                            ("listed", "listed"),
                            ("hidden", "hidden"),
                        ],
                        default="listed",
                        max_length=8,
                    ),
                ),
                (
                    "failures",
                    models.SmallIntegerField(
                        default=0, help_text="The spider's failed visits in a row."
                    ),
                ),
                ("checked", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="StoredPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.BigIntegerField(db_index=True)),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="StoredTree",
            fields=[
                (
                    "revision",
                    models.BigIntegerField(
                        help_text="It holds all earlier lessons.", primary_key=True, serialize=False
                    ),
                ),
                ("labels_revision", models.BigIntegerField()),
                (
                    "recipe",
                    models.CharField(
                        help_text="The settings and format that made it.", max_length=40
                    ),
                ),
                ("documents", models.IntegerField()),
                (
                    "applied",
                    models.BooleanField(default=False, help_text="The worker has refiled with it."),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "lineage",
                    models.CharField(default="/", help_text="Its ancestors: /1/5/", max_length=400),
                ),
                ("name", models.CharField(max_length=100)),
                ("greek_name", models.CharField(blank=True, max_length=100)),
                ("key", models.CharField(help_text="The name, folded.", max_length=200)),
                ("greek_key", models.CharField(blank=True, max_length=200)),
                (
                    "keywords",
                    models.TextField(
                        blank=True, help_text="Each is learned as a document of its own."
                    ),
                ),
                (
                    "link_count",
                    models.IntegerField(default=0, help_text="With those of its sub-topics."),
                ),
                ("own_link_count", models.IntegerField(default=0)),
                ("held_out", models.IntegerField(default=0)),
                ("held_out_right", models.IntegerField(default=0)),
                ("reviewed", models.IntegerField(default=0)),
                ("reviewed_right", models.IntegerField(default=0)),
            ],
        ),
    ]
