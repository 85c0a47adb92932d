from collections import Counter

from django.db import migrations
from django.db.models import Count
from django.db.models.functions import Coalesce


def count_comments(apps, editor):
    items = apps.get_model("content", "Item").objects
    comments = apps.get_model("comments", "Comment").objects
    # Nobody is to be told of old comments.
    comments.exclude(status="waiting").update(announced=Coalesce("edited", "created"))
    merged = items.filter(status="merged", merged_into__isnull=False)
    onward = dict(merged.values_list("pk", "merged_into"))
    counts = Counter()
    for item_id, count in comments.filter(status="published").values_list("item").annotate(Count("pk")):
        passed = set()
        while item_id in onward and item_id not in passed:
            passed.add(item_id)
            item_id = onward[item_id]
        counts[item_id] += count
    for item_id, count in counts.items():
        items.filter(pk=item_id).update(comment_count=count)
    # PostgreSQL cannot alter a table that has checks pending, and a later migration may want to.
    editor.connection.check_constraints(["content_item", "comments_comment"])


class Migration(migrations.Migration):
    dependencies = [("comments", "0003_conversation")]
    operations = [migrations.RunPython(count_comments, migrations.RunPython.noop)]
