import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="BackupSchedule",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "hours",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="24 is daily. 0 makes none.",
                        verbose_name="hours between backups",
                    ),
                ),
                (
                    "keep",
                    models.PositiveSmallIntegerField(
                        default=7,
                        help_text="Each holds all the uploads. Older ones go once a new one is complete.",
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="backups to keep",
                    ),
                ),
                ("last_try", models.DateTimeField(editable=False, null=True)),
                ("last_backup", models.TextField(blank=True, editable=False)),
                ("last_error", models.TextField(blank=True, editable=False)),
            ],
            options={
                "verbose_name": "backup schedule",
                "verbose_name_plural": "backup schedule",
            },
        ),
    ]
