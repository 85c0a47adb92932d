import members.models
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('members', '0005_invited_and_tokens'),
    ]

    operations = [
        migrations.AddField(
            model_name='sitesettings',
            name='time_zone',
            field=models.CharField(choices=members.models.time_zone_choices, db_default='UTC', default='UTC', help_text="The site's day begins at midnight there.", max_length=64),
        ),
    ]
