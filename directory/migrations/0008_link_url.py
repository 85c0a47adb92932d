from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("directory", "0007_topic_translations")]

    operations = [migrations.RenameField("link", "address", "url")]
