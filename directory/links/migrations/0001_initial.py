import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("directory", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="CrawlSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "enabled",
                    models.BooleanField(
                        default=False,
                        help_text="This server will then call on every listed address. Untick it to stop.",
                        verbose_name="let the worker crawl",
                    ),
                ),
                (
                    "depth",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="How many links to follow from a listed page. The pages found are listed too.",
                        validators=[django.core.validators.MaxValueValidator(5)],
                    ),
                ),
                (
                    "delay",
                    models.FloatField(
                        default=1,
                        help_text="Seconds between two requests to one host.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(120),
                        ],
                    ),
                ),
                (
                    "recheck_days",
                    models.FloatField(
                        default=30,
                        help_text="Days after which a link is checked again.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(3650),
                        ],
                    ),
                ),
            ],
            options={
                "verbose_name": "crawl settings",
                "verbose_name_plural": "crawl settings",
            },
        ),
        migrations.CreateModel(
            name="Trouble",
            fields=[
                (
                    "link",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="directory.link",
                    ),
                ),
                ("reason", models.CharField(max_length=100)),
            ],
            options={
                "verbose_name": "unread link",
            },
        ),
        migrations.CreateModel(
            name="Find",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField(help_text="As a link's.", unique=True)),
                ("address", models.URLField(max_length=2000)),
                (
                    "depth",
                    models.PositiveSmallIntegerField(
                        help_text="Steps from a link that a person listed."
                    ),
                ),
                ("visited", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["visited", "depth"], name="links_find_visited_127677_idx")
                ],
            },
        ),
    ]
