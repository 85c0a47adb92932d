import content.search.models
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                ("name", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "revision",
                    models.BigIntegerField(help_text="It holds the item changes up to this one."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StopDictionary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        default=content.search.models.usual_stop_words,
                        help_text="Words that search and related items pass over. Separate them with spaces, commas or new lines. Case and accents do not matter, and changes apply at once.",
                        max_length=100000,
                        verbose_name="stop words",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "stop dictionary",
            },
        ),
    ]
