import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("content", "0001_initial"),
        ("members", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.SmallIntegerField()),
                ("time", models.FloatField(help_text="Seconds since 1970")),
                (
                    "revision",
                    models.BigIntegerField(help_text="The visitor's, when this vote last changed."),
                ),
                ("weight", models.SmallIntegerField(db_default=1000, help_text="In thousandths.")),
                (
                    "share",
                    models.SmallIntegerField(
                        db_default=1000, help_text="Its part of what its network's newcomers have."
                    ),
                ),
                (
                    "network",
                    models.BigIntegerField(help_text="A keyed hash; empty if imported.", null=True),
                ),
                (
                    "void",
                    models.BooleanField(
                        db_default=False, help_text="It counts only for their own taste."
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="votes",
                        to="content.item",
                    ),
                ),
                (
                    "visitor",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="votes",
                        to="members.visitor",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["visitor", "revision"], name="vote_news"),
                    models.Index(fields=["item", "network"], name="vote_crowd"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("visitor", "item"), name="one_vote_per_item"),
                    models.CheckConstraint(
                        condition=models.Q(("value__range", (1, 10))), name="one_to_ten"
                    ),
                ],
            },
        ),
    ]
