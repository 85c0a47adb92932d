from collections import defaultdict

from django.db import migrations
from django.db.models import F

FULL = 1000
LARGEST_CROWD = 200


def share_equally(apps, schema_editor):
    """The first newcomer from a network had most of its weight. Now all of them share it."""
    Item, Vote = apps.get_model("content", "Item"), apps.get_model("voting", "Vote")
    newcomers = Vote.objects.filter(void=False, network__isnull=False, visitor__standing__lt=FULL)
    columns = ("pk", "value", "weight", "visitor__standing", "visitor__credibility")
    # Every crowd of two or more has a vote with less than a full share.
    crowds = newcomers.filter(share__lt=FULL).values_list("item", "network").distinct()
    for item_id, network in list(crowds):
        votes = newcomers.filter(item=item_id, network=network).order_by("pk").values_list(*columns)
        sharing = min(len(votes), LARGEST_CROWD)
        changes, more_weight, more_weighted = defaultdict(list), 0, 0
        for place, (pk, value, old_weight, standing, credibility) in enumerate(votes):
            share = (1600 * sharing - 600) // sharing**2 if place < sharing else 0
            weight = credibility * (standing + (FULL - standing) * share // FULL) // FULL
            changes[share, weight].append(pk)
            more_weight += weight - old_weight
            more_weighted += (weight - old_weight) * value
        for (share, weight), ids in changes.items():
            Vote.objects.filter(pk__in=ids).update(share=share, weight=weight)
        weight_sum, weighted_sum = F("weight_sum") + more_weight, F("weighted_sum") + more_weighted
        Item.objects.filter(pk=item_id).update(
            weight_sum=weight_sum,
            weighted_sum=weighted_sum,
            score=(8 * FULL * 5.5 + weighted_sum) / (8 * FULL + weight_sum),
        )


class Migration(migrations.Migration):
    dependencies = [("voting", "0002_earlier_vote")]
    operations = [migrations.RunPython(share_equally, migrations.RunPython.noop)]
