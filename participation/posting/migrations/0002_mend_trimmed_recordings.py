from django.db import migrations
from django.db.models import Q

from runtime.job_migrations import queue_job


def queue_checks(apps, schema_editor):
    in_mp4 = Q(media_file__endswith=".mp4") | Q(media_file__endswith=".m4a")
    for item_id in apps.get_model("content", "Item").objects.filter(in_mp4).values_list("pk", flat=True):
        queue_job(apps, "participation.posting.jobs.mend_trimmed", item_id)


class Migration(migrations.Migration):
    dependencies = [
        ("posting", "0001_initial"),
        ("content", "0002_initial"),
        ("runtime", "0001_initial"),
    ]

    operations = [migrations.RunPython(queue_checks, migrations.RunPython.noop)]
