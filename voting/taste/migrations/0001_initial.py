import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import voting.taste.methods
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("content", "0001_initial"),
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="TasteSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "predictor",
                    models.CharField(
                        choices=voting.taste.methods.predictor_choices,
                        default="taste",
                        help_text="Behind the game and the API. `myfreddy evaluate` compares them on your votes.",
                        max_length=50,
                    ),
                ),
                (
                    "strategy",
                    models.CharField(
                        choices=voting.taste.methods.strategy_choices,
                        default="curious",
                        help_text="Chooses each visitor's next item.",
                        max_length=50,
                    ),
                ),
                (
                    "collection_method",
                    models.CharField(
                        choices=voting.taste.methods.collection_choices,
                        default="taste",
                        help_text="Behind “Others you might like”.",
                        max_length=50,
                    ),
                ),
                (
                    "collection_size",
                    models.IntegerField(
                        default=60,
                        help_text="t: the most items in a collection.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                    ),
                ),
                (
                    "vote_limit",
                    models.IntegerField(
                        default=7,
                        help_text="Vl: probably-liked takes the first item predicted this high.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                    ),
                ),
                (
                    "check_limit",
                    models.IntegerField(
                        default=10,
                        help_text="Cl: after this many items it takes the best so far.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "maturity",
                    models.IntegerField(
                        default=100,
                        help_text="Naive Bayes holds this many of a visitor's votes.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "visitors_compared",
                    models.IntegerField(
                        default=500,
                        help_text="x: how many of the most active visitors.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                    ),
                ),
                (
                    "common_items",
                    models.IntegerField(
                        default=100,
                        help_text="Δ: the most items on which two visitors are compared.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(500),
                        ],
                    ),
                ),
                (
                    "neighbours",
                    models.IntegerField(
                        default=20,
                        help_text="z: how many of the nearest visitors are asked.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
            ],
            options={
                "verbose_name": "taste settings",
                "verbose_name_plural": "taste settings",
            },
        ),
        migrations.CreateModel(
            name="Training",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started", models.DateTimeField(default=django.utils.timezone.now)),
                ("published", models.BooleanField(default=False)),
                ("format", models.SmallIntegerField()),
                ("seconds", models.FloatField()),
                (
                    "size",
                    models.BigIntegerField(help_text="The site's votes and items when it started."),
                ),
                ("recipe", models.TextField(help_text="The methods and their settings.")),
                ("state", models.TextField(help_text="Differs once any vote or item has changed.")),
            ],
        ),
        migrations.CreateModel(
            name="ModelPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("predictor", models.CharField(max_length=50)),
                ("data", models.BinaryField()),
                (
                    "training",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="taste.training",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BayesModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("forgets", models.BooleanField()),
                ("contents", models.JSONField()),
                (
                    "visitor",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="members.visitor",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("visitor", "forgets"), name="one_bayes")
                ],
            },
        ),
        migrations.CreateModel(
            name="Guess",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("value", models.SmallIntegerField(help_text="The vote.")),
                ("guess", models.SmallIntegerField()),
                (
                    "sealed",
                    models.JSONField(help_text="What each method predicted before the vote."),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="content.item",
                    ),
                ),
                (
                    "visitor",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guesses",
                        to="members.visitor",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("visitor", "item"), name="one_guess")
                ],
            },
        ),
    ]
