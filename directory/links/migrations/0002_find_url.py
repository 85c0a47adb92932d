from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("links", "0001_initial")]

    operations = [migrations.RenameField("find", "address", "url")]
