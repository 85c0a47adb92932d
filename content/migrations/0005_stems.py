from django.db import migrations, models

from recommend.matching.terms import spaced_stems

BATCH = 500


def collect_stems(apps, schema_editor):
    Item = apps.get_model("content", "Item")
    rows = Item.objects.order_by("pk").values_list(
        "pk", "untitled", "title", "body", "description", "picture_text", "source"
    )
    last_id = 0
    while batch := list(rows.filter(pk__gt=last_id)[:BATCH]):
        stems = [
            (spaced_stems("\n".join(["" if untitled else title, *rest])), pk)
            for pk, untitled, title, *rest in batch
        ]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE content_item SET stems = %s WHERE id = %s", stems)
        last_id = batch[-1][0]
    # PostgreSQL cannot alter a table that has checks pending, and a later migration may want to.
    schema_editor.connection.check_constraints(["content_item"])


class Migration(migrations.Migration):
    dependencies = [("content", "0004_status_before_merge")]

    operations = [
        migrations.RenameField("item", "words", "stems"),
        migrations.AlterField(
            "item",
            "stems",
            models.TextField(blank=True, help_text="Of its text and source, for muting."),
        ),
        migrations.RunPython(collect_stems),
    ]
