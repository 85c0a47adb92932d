from django.db import migrations, models

import runtime.languages


class Migration(migrations.Migration):
    dependencies = [("content", "0005_stems")]

    operations = [
        migrations.AlterField(
            "subject",
            "language",
            models.CharField(
                choices=runtime.languages.language_choices, default="en", max_length=8
            ),
        ),
        migrations.AlterField(
            "subject",
            "slug",
            models.SlugField(
                allow_unicode=True,
                blank=True,
                help_text="Part of its URL.",
                max_length=100,
                unique=True,
            ),
        ),
    ]
