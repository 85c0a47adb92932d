import django.core.validators
import django.db.models.deletion
import voting.taste.methods
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("content", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Experiment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("question", models.TextField(blank=True, help_text="What you hope to learn.")),
                ("running", models.BooleanField(default=False, editable=False)),
                ("started", models.DateTimeField(editable=False, null=True)),
                ("stopped", models.DateTimeField(editable=False, null=True)),
                (
                    "results",
                    models.JSONField(default=dict, editable=False, help_text="Left by the worker."),
                ),
                ("measured", models.DateTimeField(editable=False, null=True)),
            ],
            options={
                "ordering": ("-id",),
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("running", True)),
                        fields=("running",),
                        name="one_experiment_runs",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Arm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "strategy",
                    models.CharField(choices=voting.taste.methods.strategy_choices, max_length=50),
                ),
                (
                    "share",
                    models.SmallIntegerField(
                        default=1,
                        help_text="Shares of 9 and 1 send nine visitors in ten to the first arm.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                (
                    "experiment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="arms",
                        to="experiments.experiment",
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Observation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.SmallIntegerField()),
                ("expected", models.FloatField()),
                ("time", models.FloatField(help_text="Seconds since 1970")),
                (
                    "arm",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="experiments.arm",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="content.item",
                    ),
                ),
            ],
        ),
    ]
