import time

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0007_captions_and_screen_copies"),
    ]

    operations = [
        migrations.AddField(
            model_name="item",
            name="arrived",
            field=models.FloatField(
                db_default=0,
                default=time.time,
                editable=False,
                help_text="When it was added here or first approved, in seconds since 1970.",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="comment_count",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                editable=False,
                help_text="Published ones, over its merged items.",
            ),
        ),
    ]
