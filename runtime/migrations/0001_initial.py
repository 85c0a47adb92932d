from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("worker", models.TextField(primary_key=True, serialize=False)),
                ("key_fingerprint", models.CharField(max_length=16)),
                ("time", models.FloatField(help_text="Seconds since 1970")),
            ],
        ),
        migrations.CreateModel(
            name="QueuedJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="Equal calls share one row.", max_length=64, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("arguments", models.JSONField(default=list)),
                (
                    "due_at",
                    models.FloatField(
                        db_index=True, help_text="Empty once it has failed.", null=True
                    ),
                ),
                ("leased_until", models.FloatField(default=0)),
                (
                    "requests",
                    models.IntegerField(
                        default=1, help_text="Grows if it is asked for while it runs."
                    ),
                ),
                ("attempts", models.IntegerField(default=0)),
                ("error", models.TextField(blank=True)),
            ],
            options={
                "verbose_name": "background job",
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("number", models.BigIntegerField(default=0)),
            ],
        ),
    ]
