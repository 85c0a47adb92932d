from django.db import migrations


def give_reasons(apps, editor):
    notices = apps.get_model("inbox", "Notice").objects
    notices.filter(comment__isnull=False).update(reason="own_item")
    # PostgreSQL cannot alter a table that has checks pending, and a later migration may want to.
    editor.connection.check_constraints(["inbox_notice"])


class Migration(migrations.Migration):
    dependencies = [("inbox", "0004_conversation")]
    operations = [migrations.RunPython(give_reasons, migrations.RunPython.noop)]
