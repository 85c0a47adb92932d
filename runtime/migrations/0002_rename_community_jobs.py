from django.db import migrations

from runtime.job_migrations import rename_jobs

MOVED = [
    "accounts.jobs.erase",
    "moderation.jobs.look_for_bursts",
    "posting.jobs.check_converted",
    "posting.jobs.convert_item",
    "posting.jobs.tidy_scratch",
]


class Migration(migrations.Migration):
    dependencies = [("runtime", "0001_initial")]
    operations = [rename_jobs({f"community.{job}": f"participation.{job}" for job in MOVED})]
