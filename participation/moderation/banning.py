"""Banning a member, and lifting the ban.

The log says what is in force: the latest ban, and what was added to it. Jobs make the member's
votes and posts agree with that, so an interrupted ban finishes by itself.
"""

from contextlib import suppress
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from content.merges import family
from content.models import Item, Status
from directory.models import LinkStatus
from members.models import Member, Visitor
from participation.moderation import conflicts, log, merging
from participation.moderation.bulk_removal import remove_all
from participation.moderation.conflicts import Conflict
from participation.moderation.contributions import ITEM, KINDS, Contribution, ContributionKind
from participation.moderation.decisions import REMOVE, remove
from participation.moderation.log import Finish
from participation.moderation.models import Action
from participation.moderation.voiding import update_member_votes
from runtime.jobs import job
from runtime.pacing import paced
from runtime.refusals import Refusal

BAN, EXTEND_BAN = "ban", "extend_ban"
MOST_POSTS_IN_A_REQUEST = 100
LARGEST_BATCH = 500


def can_be_banned(member: Member, by: Member | None = None) -> bool:
    """Only the admin bans those who have a role, and nobody bans themselves."""
    has_role = member.is_moderator or member.is_staff or member.is_superuser
    return not has_role or (by is not None and by.is_superuser and by != member)


def ban(
    member: Member,
    moderator: Member,
    reason: str,
    *,
    void_votes: bool = False,
    remove_posts: bool = False,
) -> Action:
    _check_rank(member, moderator)
    with log.atomic():
        if not Member.objects.filter(pk=member.pk, is_active=True).update(is_active=False):
            raise conflicts.dealt_with(member.actions_on.filter(verb=BAN))
        details = {"void_votes": void_votes, "remove_posts": remove_posts}
        action = Action.objects.create(
            verb=BAN, moderator=moderator, member=member, reason=reason, details=details
        )
        # Or their old sessions would wake when the ban is lifted.
        member.sessions.all().delete()
        finish = _enforce(member.pk, action)
    finish()
    return action


def extend(member: Member, moderator: Member, *, void_votes: bool, remove_posts: bool) -> Action:
    """Void the votes or remove the posts of a member who is banned already."""
    _check_rank(member, moderator)
    with log.atomic():
        reason = _ban_on(member).reason
        asked = {"void_votes": void_votes, "remove_posts": remove_posts}
        details = {name: True for name in asked if asked[name] and name not in measures(member.pk)}
        if not details:
            raise conflicts.dealt_with(_in_force(member.pk))
        action = Action.objects.create(
            verb=EXTEND_BAN, moderator=moderator, member=member, reason=reason, details=details
        )
        finish = _enforce(member.pk, action)
    finish()
    return action


def lift(member: Member, moderator: Member) -> None:
    """All of it: the same as undoing the ban in the log."""
    _check_rank(member, moderator)
    with log.atomic():
        action = _ban_on(member)
    log.undo(action.pk, moderator)


def take_back(action: Action) -> Finish:
    """Undo an addition to a ban, or a ban with its additions."""
    if action.member is None:
        raise Conflict(_("That account has been erased since."))
    _check_rank(action.member, action.undone_by)
    member = action.member
    later = member.actions_on.filter(pk__gt=action.pk, undone=None)
    if later.filter(verb=BAN).exists():
        raise conflicts.overruled()
    log.mark_undone(action, action.undone_by)
    if action.verb == BAN:
        for addition in later.filter(verb=EXTEND_BAN):
            log.mark_undone(addition, action.undone_by)
        Member.objects.filter(pk=member.pk).update(is_active=True)
    return _enforce(member.pk, action)


def ban_reason(member: Member) -> str:
    action = _in_force(member.pk).first()
    return action.reason_in_words if action else ""


def measures(member_id: int) -> dict[str, Action]:
    """Which of `void_votes` and `remove_posts` are in force, each with the action that began it."""
    actions = _in_force(member_id)
    return {name: action for action in actions for name, on in action.details.items() if on}


def posts_pending(member_id: int) -> int:
    """How many posts have yet to be removed or brought back."""
    action = measures(member_id).get("remove_posts")
    to_remove = [_to_remove(kind, member_id, action) for kind in KINDS] if action else []
    return _to_restore(member_id).count() + sum(posts.count() for posts in to_remove)


@job(lane="moderation", attempts=10)
def update_member_posts(member_id: int) -> None:
    removals = _to_restore(member_id).select_related("part_of__undone_by")
    for some in paced(list(removals), first=1):
        for removal in some:
            with suppress(Refusal):  # Someone else has restored it meanwhile.
                log.undo(removal.pk, removal.part_of.undone_by if removal.part_of else None)
    if action := measures(member_id).get("remove_posts"):
        for kind in KINDS:
            _remove_posts(kind, member_id, action)


def _check_rank(member: Member, moderator: Member | None) -> None:
    if not can_be_banned(member, moderator):
        raise Conflict(_("Only another admin can ban a moderator or an admin, or lift that ban."))


def _ban_on(member: Member) -> Action:
    """An account that was closed without an entry in the log gets one now."""
    if not Member.objects.filter(pk=member.pk, is_active=False).exists():
        raise Conflict(_("%(name)s is not banned.") % {"name": member.username})
    return _in_force(member.pk).first() or Action.objects.create(verb=BAN, member=member)


def _in_force(member_id: int) -> QuerySet[Action]:
    """The ban, and then its additions."""
    standing = Action.objects.standing().filter(member=member_id, member__is_active=False)
    latest_ban = standing.filter(verb=BAN).order_by("-pk").values("pk")[:1]
    return standing.filter(verb__in=[BAN, EXTEND_BAN], pk__gte=latest_ban).order_by("pk")


def _enforce(member_id: int, action: Action) -> Finish:
    """Queue the jobs. With many posts, those are left to the worker."""
    Visitor.objects.filter(member=member_id).update(void="void_votes" in measures(member_id))
    steps = [update_member_votes.ensure(member_id)]
    if action.verb == EXTEND_BAN and "remove_posts" not in action.details:
        return steps[0]
    if posts_pending(member_id) > MOST_POSTS_IN_A_REQUEST:
        update_member_posts.later(member_id)
    else:
        steps.append(update_member_posts.ensure(member_id))

    def finish() -> None:
        for step in steps:
            step()

    return finish


def _to_remove(kind: ContributionKind, member_id: int, action: Action) -> QuerySet[Any]:
    """Without those that a moderator has brought back singly."""
    theirs = kind.rows().filter(**{kind.author_field: member_id}, status__in=kind.standing())
    return theirs.exclude(actions__part_of=action)


def _to_restore(member_id: int) -> QuerySet[Action]:
    is_still_removed = (
        Q(item__status=Status.REMOVED)
        | Q(comment__status=Status.REMOVED)
        | Q(link__status=LinkStatus.HIDDEN)
    )
    removals = Action.objects.standing().filter(is_still_removed, verb=REMOVE, member=member_id)
    return removals.filter(part_of__undone__isnull=False)


def _remove_posts(kind: ContributionKind, member_id: int, action: Action) -> None:
    """In batches, and then one by one the items that others were merged into."""
    posts = _to_remove(kind, member_id, action)
    simple = posts.exclude(merged_items__status=Status.MERGED) if kind is ITEM else posts
    for ids in paced(list(simple.values_list("pk", flat=True)), most=LARGEST_BATCH):
        with log.atomic():
            if not _is_standing(action):
                return
            remove_all(kind, simple.filter(pk__in=ids), action)
    for some in paced(list(posts.only("pk")), first=1):
        for post in some:
            with suppress(Conflict):  # It was removed, or the ban lifted, meanwhile.
                _remove(post, action)


def _is_standing(action: Action) -> bool:
    return Action.objects.standing().filter(pk=action.pk).exists()


def _remove(post: Contribution, action: Action) -> None:
    with log.atomic():
        if not _is_standing(action):
            raise conflicts.changed()
        merges = _merges_into(post) if isinstance(post, Item) else []
        moves = []
        for merge in merges:
            moves.append(merging.unmerge(merge))
            log.mark_undone(merge, action.moderator)
        parted = [merge.item_id for merge in merges]
        remove(post, action.moderator, action.reason, part_of=action, parted=parted)
    for move in moves:
        move()


def _merges_into(item: Item) -> list[Action]:
    """Others' items that were merged into theirs must not go down with it."""
    merged = Item.objects.filter(pk__in=family(item.pk)[1:], merged_into__uploader=item.uploader_id)
    ids = merged.exclude(uploader=item.uploader_id).values_list("pk", flat=True)
    merges = Action.objects.standing().filter(verb=merging.MERGE, item__in=list(ids))
    return list({merge.item_id: merge for merge in merges.order_by("pk")}.values())
