from django.db import migrations
from django.db.models import Exists, OuterRef


def drop_notices(apps, editor):
    notices = apps.get_model("inbox", "Notice").objects
    about_nothing = notices.filter(
        action__isnull=False, action__item=None, action__comment=None, action__link=None
    )
    about_nothing.exclude(action__verb="ban").delete()
    apps.get_model("members", "Member").objects.filter(has_unread=True).update(
        has_unread=Exists(notices.filter(member=OuterRef("pk"), unread=True))
    )


class Migration(migrations.Migration):
    dependencies = [("inbox", "0002_initial")]
    operations = [migrations.RunPython(drop_notices, migrations.RunPython.noop)]
