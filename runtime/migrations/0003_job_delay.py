from django.db import migrations, models

HELP = "The seconds that it was asked to wait."
LONGEST_DELAY_SO_FAR = 7200


class Migration(migrations.Migration):
    dependencies = [("runtime", "0002_rename_community_jobs")]
    operations = [
        migrations.AddField("queuedjob", "delay", models.FloatField(default=LONGEST_DELAY_SO_FAR)),
        migrations.AlterField("queuedjob", "delay", models.FloatField(default=0, help_text=HELP)),
    ]
