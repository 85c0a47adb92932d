from django.db import migrations


def add_redirects(apps, editor):
    """For the topics that 0.1.0 merged, of which only the log knows."""
    topics = apps.get_model("directory", "Topic").objects
    redirects = apps.get_model("directory", "TopicRedirect").objects
    merges = apps.get_model("moderation", "Action").objects.filter(verb="merge_topics", undone=None)
    onward = {
        fold["topic"]["id"]: fold["into"]
        for merge in merges.order_by("pk")
        for fold in merge.details["folds"]
    }
    for topic_id, target_id in onward.items():
        if not topics.filter(pk=topic_id).exists():
            redirects.create(topic_id=topic_id, target_id=target_id)


class Migration(migrations.Migration):
    dependencies = [("directory", "0005_topic_redirect"), ("moderation", "0003_merges_and_bans")]
    operations = [migrations.RunPython(add_redirects, migrations.RunPython.noop)]
