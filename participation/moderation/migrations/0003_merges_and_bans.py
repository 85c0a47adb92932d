"""Brings the merges, bans and reports of 0.1.0 into today's form, and finishes interrupted ones."""

from django.db import migrations
from django.db.models import F, Q

from runtime.job_migrations import queue_job

IDS_PER_QUERY = 5000


def upgrade_merges(apps, editor):
    items, votes = (
        apps.get_model("content", "Item").objects,
        apps.get_model("voting", "Vote").objects,
    )
    merges = _standing(apps, "merge").filter(item__merged_into__isnull=False)
    for merge in merges.order_by("pk"):
        # Erasing an account began by calling its merged items removed.
        repost = items.filter(pk=merge.item_id)
        repost.update(status="merged", status_before_merge=merge.details["status"])
        ids = merge.details["votes"]
        for start in range(0, len(ids), IDS_PER_QUERY):
            listed = votes.filter(pk__in=ids[start : start + IDS_PER_QUERY])
            if listed.filter(item=merge.item_id).exists():
                queue_job(apps, "voting.merging.move_votes", merge.item_id)
            listed.filter(origin=None).update(origin=merge.item_id)
        kept = items.filter(pk=merge.details["into"])
        if repost.filter(mature=True).exists() and kept.filter(mature=False).update(mature=True):
            merge.details["marked_mature"] = True
            merge.save(update_fields=["details"])
    merged = items.filter(status="merged").values("pk")
    votes.filter(item__in=merged, origin=None).update(origin=F("item"))


def upgrade_bans(apps, editor):
    actions = apps.get_model("moderation", "Action").objects
    visitors = apps.get_model("members", "Visitor").objects
    for ban in actions.filter(verb="ban"):
        if actions.filter(verb="remove", details__ban=ban.pk).update(part_of=ban):
            ban.details["remove_posts"] = True
            ban.save(update_fields=["details"])
    for ban in _standing(apps, "ban").exclude(member=None).order_by("pk"):
        # Ticking Active in the admin let a member back in with their votes still void.
        void = ban.details["void_votes"] and not ban.member.is_active
        visitors.filter(member=ban.member_id).update(void=void)
        queue_job(apps, "participation.moderation.voiding.update_member_votes", ban.member_id)
        queue_job(apps, "participation.moderation.banning.update_member_posts", ban.member_id)


def quote_reported_comments(apps, editor):
    reports = apps.get_model("moderation", "Report").objects.exclude(comment=None)
    unedited = Q(comment__edited=None) | Q(comment__edited__lt=F("created"))
    for pk, text in list(
        reports.filter(unedited, settled_by=None).values_list("pk", "comment__text")
    ):
        reports.filter(pk=pk).update(quote=text)


def _standing(apps, verb):
    return apps.get_model("moderation", "Action").objects.filter(verb=verb, undone=None)


class Migration(migrations.Migration):
    dependencies = [
        ("content", "0004_status_before_merge"),
        ("moderation", "0002_parts_and_quotes"),
        ("runtime", "0001_initial"),
        ("voting", "0004_vote_origin"),
    ]
    operations = [
        migrations.RunPython(upgrade_merges, migrations.RunPython.noop),
        migrations.RunPython(upgrade_bans, migrations.RunPython.noop),
        migrations.RunPython(quote_reported_comments, migrations.RunPython.noop),
    ]
