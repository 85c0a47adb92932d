import django.db.models.deletion
from django.db import migrations, models


def copy_favourites(apps, schema_editor):
    """They were lists of ids, oldest first, which could name items that had been deleted."""
    Favourite, Item = apps.get_model("favourites", "Favourite"), apps.get_model("content", "Item")
    visitors = apps.get_model("members", "Visitor").objects.exclude(favourites=[]).order_by("pk")
    for visitor_id, saved in list(visitors.values_list("pk", "favourites")):
        present = set(Item.objects.filter(pk__in=saved).values_list("pk", flat=True))
        Favourite.objects.bulk_create(
            Favourite(visitor_id=visitor_id, item_id=item_id)
            for item_id in dict.fromkeys(saved)
            if item_id in present
        )
    # PostgreSQL cannot alter a table that has checks pending.
    schema_editor.connection.check_constraints(["favourites_favourite"])


class Migration(migrations.Migration):
    initial = True

    dependencies = [("content", "0002_initial"), ("members", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Favourite",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="content.item"
                    ),
                ),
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
                    models.UniqueConstraint(fields=("visitor", "item"), name="favourite_once")
                ],
            },
        ),
        migrations.RunPython(copy_favourites),
    ]
