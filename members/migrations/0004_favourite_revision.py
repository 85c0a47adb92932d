from django.db import migrations, models


def mark_those_with_favourites(apps, schema_editor):
    Visitor = apps.get_model("members", "Visitor")
    Visitor.objects.exclude(favourites=[]).update(favourite_revision=1)
    # PostgreSQL cannot alter a table that has checks pending.
    schema_editor.connection.check_constraints(["members_visitor"])


class Migration(migrations.Migration):
    dependencies = [("members", "0003_claim_network"), ("favourites", "0001_initial")]

    operations = [
        migrations.AddField(
            "visitor",
            "favourite_revision",
            models.BigIntegerField(
                default=0, db_default=0, help_text="Grows when their favourites change."
            ),
        ),
        migrations.RunPython(mark_those_with_favourites),
        migrations.RemoveField("visitor", "favourites"),
    ]
