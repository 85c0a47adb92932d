"""A moderator's two answers to a suspected repost: merge the items, or keep both.

A merge only points one item at the other. Comments, reports and URLs follow that pointer, and a
job moves the votes, so an undo has little to put back.
"""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from content.mature import mark_captions, unmark_captions
from content.merges import family, part
from content.models import Item, Status
from members.models import Member
from participation.moderation import conflicts, log
from participation.moderation.conflicts import Conflict
from participation.moderation.contributions import ITEM
from participation.moderation.log import Finish
from participation.moderation.models import Action
from participation.moderation.versions import Version
from participation.reposts.models import Suspicion
from voting.merging import move_votes

MERGE, KEEP_BOTH, KEEP_PAIRS = "merge", "keep_both", "keep_pairs"


def version_of_pair(*items: Item) -> str:
    """For the `seen` of the pair's forms."""
    return "-".join(f"{item.pk}.{Version.of(item)}" for item in sorted(items, key=lambda i: i.pk))


def merge(repost_id: int, kept_id: int, moderator: Member, seen: str | None = None) -> Action:
    """The repost's URL leads to the kept item from now on, and its votes count there."""
    with log.atomic():
        action, finish = begin_merge(repost_id, kept_id, moderator, seen)
    finish()
    return action


def begin_merge(
    repost_id: int,
    kept_id: int,
    moderator: Member | None,
    seen: str | None = None,
    part_of: Action | None = None,
) -> tuple[Action, Finish]:
    pair = [repost_id, kept_id]
    repost, kept = _checked(pair, _locked(pair), seen)
    if Suspicion.objects.filter(item__in=pair, original__in=pair, dismissed=True).exists():
        raise _dealt_with(pair)
    if not kept.is_published:
        raise Conflict(_("Approve the item that you want to keep first."))
    copies = Suspicion.objects.filter(original=repost, dismissed=False).exclude(item=kept)
    details = {
        "into": kept.pk,
        "marked_mature": repost.mature and not kept.mature,
        "copies": list(copies.values_list("pk", flat=True)),
    }
    if repost.mature != kept.mature:
        details["captions"] = mark_captions(kept if repost.mature else repost)
    action = Action.objects.create(
        verb=MERGE,
        moderator=moderator,
        item=repost,
        member_id=repost.uploader_id,
        part_of=part_of,
        details=details,
    )
    copies.update(original=kept)
    if details["marked_mature"]:
        Item.objects.filter(pk=kept.pk).change(mature=True)
    Item.objects.filter(pk=repost.pk).change(
        status=Status.MERGED, merged_into=kept, status_before_merge=repost.status
    )
    return action, move_votes.ensure(kept.pk)


def unmerge(action: Action) -> Finish:
    into = action.details["into"]
    items = _locked([action.item_id or 0, into])
    if (repost := items.get(action.item_id or 0)) is None:
        raise conflicts.deleted()
    later = repost.actions.filter(verb=MERGE, pk__gt=action.pk, undone=None)
    if repost.status != Status.MERGED or later.exists():
        raise Conflict(_("That merge ended when the kept item was deleted."))
    part(repost, repost.status_before_merge)
    copies = Suspicion.objects.filter(pk__in=action.details.get("copies", []), original=into)
    copies.filter(dismissed=False).update(original=repost)
    others = Item.objects.filter(pk__in=family(into)[1:])
    if action.details.get("marked_mature") and not others.filter(mature=True).exists():
        Item.objects.filter(pk=into).exclude(status=Status.MERGED).change(mature=False)
    captioned_id = into if action.details.get("marked_mature") else repost.pk
    if Item.objects.filter(pk=captioned_id, mature=False).exists():
        unmark_captions(action.details.get("captions", []))
    return move_votes.ensure(repost.pk, repost.merged_into_id)


@log.atomic()
def keep_both(seen: Mapping[int, str | None], moderator: Member) -> int:
    """Dismiss pairs, each given by its later item, as one action. Returns how many were.

    Pairs that have changed since they were seen are skipped. If all have, it is refused.
    """
    suspicions = Suspicion.objects.filter(pk__in=seen)
    originals = dict(suspicions.values_list("item", "original"))
    items = _locked([*originals, *originals.values()])
    still_open = set(suspicions.filter(dismissed=False).values_list("item", "original"))
    pairs, conflict = [], conflicts.deleted()
    for pair in originals.items():
        try:
            _checked(list(pair), items, seen[pair[0]])
            if pair not in still_open:
                raise _dealt_with(list(pair))
            pairs.append(pair)
        except Conflict as error:
            conflict = error
    if not pairs:
        raise conflict
    suspicions.filter(pk__in=dict(pairs)).update(dismissed=True)
    Action.objects.create(
        verb=KEEP_BOTH if len(pairs) == 1 else KEEP_PAIRS,
        moderator=moderator,
        item_id=pairs[0][0] if len(pairs) == 1 else None,
        details={"pairs": pairs},
    )
    return len(pairs)


def suspect_again(action: Action) -> None:
    ids = [item_id for item_id, _original in action.details.get("pairs", [])] or [action.item_id]
    pairs = Suspicion.objects.filter(pk__in=ids)
    if not pairs.filter(dismissed=True).update(dismissed=False) or not pairs.open().exists():
        raise Conflict(_("One of the two has been merged, removed or paired anew since."))


def pair_up(first: Item, second: Item) -> None:
    """Queue a pair that the check missed."""
    earlier_id, later_id = sorted((first.pk, second.pk))
    Suspicion.objects.update_or_create(
        item_id=later_id, defaults={"original_id": earlier_id, "likeness": None, "dismissed": False}
    )


def _locked(ids: list[int]) -> dict[int, Item]:
    items = Item.objects.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True)
    return {item.pk: item for item in items}


def _checked(pair: list[int], items: Mapping[int, Item], seen: str | None) -> list[Item]:
    if pair[0] == pair[1]:
        raise Conflict(_("Those are the same item."))
    if not {*pair} <= {*items}:
        raise conflicts.deleted()
    both = [items[pk] for pk in pair]
    if any(item.status not in ITEM.standing() for item in both):
        raise _dealt_with(pair)
    if seen not in (None, version_of_pair(*both)):
        raise conflicts.changed()
    return both


def _dealt_with(pair: list[int]) -> Conflict:
    return conflicts.dealt_with(Action.objects.filter(item__in=pair))
