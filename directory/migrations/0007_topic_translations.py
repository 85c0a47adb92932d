from django.db import migrations, models


def move_greek_names(apps, schema_editor):
    Topic = apps.get_model("directory", "Topic")
    for pk, name in list(Topic.objects.exclude(greek_name="").values_list("pk", "greek_name")):
        Topic.objects.filter(pk=pk).update(translations={"el": name})
    # The log keeps each merged topic, so that the merge can be undone.
    for action in apps.get_model("moderation", "Action").objects.filter(verb="merge_topics"):
        for fold in action.details["folds"]:
            name = fold["topic"].pop("greek_name")
            fold["topic"]["translations"] = {"el": name} if name else {}
        action.save(update_fields=["details"])
    # PostgreSQL cannot alter a table that has checks pending.
    schema_editor.connection.check_constraints(["directory_topic"])


class Migration(migrations.Migration):
    dependencies = [("directory", "0006_reviewed_guess"), ("moderation", "0001_initial")]

    operations = [
        migrations.AddField(
            "topic",
            "translations",
            models.JSONField(default=dict, help_text="Its other names, by language code."),
        ),
        migrations.RunPython(move_greek_names),
        migrations.RemoveField("topic", "greek_name"),
        migrations.RemoveField("topic", "greek_key"),
    ]
