from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="CacheEntry",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
                ("value", models.TextField(help_text="JSON")),
                ("expires_at", models.FloatField(db_index=True, help_text="Seconds since 1970")),
            ],
        ),
    ]
