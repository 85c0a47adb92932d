"""Runs inside the benchmark's site: adds what its people have left there besides items and votes.

For every 100 items there are 100 links, 100 comments, 15 entries in the log and 3 reports.
"""

from datetime import timedelta
from pathlib import Path
from random import Random

from django.db import transaction
from django.utils import timezone

from benchmarks.site import texts
from content.comments.counting import recount_comments
from content.comments.models import Comment
from content.favourites.models import Favourite
from content.models import Item, Status
from directory.counts import count_links
from directory.filing import MEMBER_CONFIDENCE
from directory.links.importing import import_links
from directory.links.reading.records import LinkRecord
from directory.models import FiledBy, Link, LinkStatus, Review
from members.models import Member, Visitor
from participation.inbox.models import Notice
from participation.moderation.contributions import author_id_of, kind_of
from participation.moderation.decisions import APPROVE, DISMISS, REMOVE
from participation.moderation.models import Action, Burst, Reason, Report
from participation.reposts.models import Suspicion

FAVOURITES = 60


def add_activity(data: str) -> None:
    """Does nothing the second time."""
    if Comment.objects.exists():
        return
    random = Random(0)
    items = list(Item.objects.published().only("uploader", "vote_count").order_by("pk"))
    members = list(Member.objects.order_by("pk"))
    sentences = [row["body"][:200] for row in texts.rows(Path(data), "Jokes", 2000)]
    _add_links(Path(data), len(items), members, random)
    with transaction.atomic():
        comments = _add_comments(items, members, sentences, random)
        recount_comments(*{comment.item_id for comment in comments})
        actions = _add_log(items, comments, random)
        _add_reports(items, comments, sentences, random)
        _add_suspicions(items, random)
        _fill_inboxes(comments, actions)
        favourites = [item.pk for item in random.sample(items, FAVOURITES)]
        for visitor in Visitor.objects.exclude(member=None):
            Favourite.objects.bulk_create(
                Favourite(visitor=visitor, item_id=pk) for pk in favourites
            )
        Visitor.objects.exclude(member=None).update(favourite_revision=1)


def _add_links(data: Path, count: int, members: list[Member], random: Random) -> None:
    """Most were imported. Members suggested one in twenty, and a fifth of those still wait."""
    entries = []
    rows = texts.rows(data, "Jokes", count // 15) + texts.rows(data, "Blurbs", count - count // 15)
    for line, row in enumerate(rows):
        title, _, description = row["body"].partition("\n")
        path = tuple(filter(None, row["category"].split("/")))
        entries.append(LinkRecord(line, f"https://site{line}.example/", title, description, path))
    list(import_links([entries]))
    suggested = random.sample(list(Link.objects.order_by("pk")), count // 20)
    for position, link in enumerate(suggested):
        link.suggested_by, link.filed_by = random.choice(members), FiledBy.MEMBER
        link.confidence, link.review = MEMBER_CONFIDENCE, Review.UNCHECKED
        if position % 5 == 0:
            link.status, link.review = LinkStatus.WAITING, Review.SUGGESTED
    columns = ["suggested_by", "filed_by", "confidence", "status", "review"]
    Link.objects.bulk_update(suggested, columns, batch_size=100)
    count_links()


def _add_comments(
    items: list[Item], members: list[Member], sentences: list[str], random: Random
) -> list[Comment]:
    """They gather where the votes do."""
    discussed = random.choices(items, [item.vote_count for item in items], k=len(items))
    statuses = (Status.PUBLISHED, Status.REMOVED, Status.WAITING)
    return Comment.objects.bulk_create(
        Comment(
            item=item,
            author=random.choice(members),
            text=random.choice(sentences),
            status=random.choices(statuses, (97, 2, 1))[0],
            created=timezone.now() - timedelta(minutes=len(items) - position),
        )
        for position, item in enumerate(discussed)
    )


def _add_log(items: list[Item], comments: list[Comment], random: Random) -> list[Action]:
    admin = Member.objects.get(username="admin")
    uploads = [item for item in items if item.uploader_id]
    published = [comment for comment in comments if comment.is_published]
    removed = [comment for comment in comments if comment.status == Status.REMOVED]
    approved = random.sample(uploads + published, len(items) * 13 // 100)

    def action(verb: str, post: Item | Comment, before: str, after: str, reason: str) -> Action:
        return Action(
            verb=verb,
            moderator=admin,
            member_id=author_id_of(post),
            reason=reason,
            details={"before": {"status": before}, "after": {"status": after}},
            **{kind_of(post).name: post},
        )

    actions = [action(APPROVE, post, Status.WAITING, Status.PUBLISHED, "") for post in approved]
    actions += [
        action(REMOVE, post, Status.PUBLISHED, Status.REMOVED, Reason.SPAM) for post in removed
    ]
    random.shuffle(actions)
    return Action.objects.bulk_create(actions)


def _add_reports(
    items: list[Item], comments: list[Comment], sentences: list[str], random: Random
) -> None:
    """Each post has one to five. A quarter of the posts have not been dealt with."""
    visitors = list(Visitor.objects.order_by("pk")[:1000])
    admin = Member.objects.get(username="admin")
    for position, post in enumerate(random.sample(items + comments, len(items) // 100)):
        about = {kind_of(post).name: post}
        dismissal = None
        if position % 4:
            details = {"before": {}, "after": {}}
            dismissal = Action.objects.create(
                verb=DISMISS, moderator=admin, details=details, **about
            )
        Report.objects.bulk_create(
            Report(
                visitor=visitor,
                reason=random.choice(Reason.values),
                note=random.choice(["", random.choice(sentences)]),
                settled_by=dismissal,
                **about,
            )
            for visitor in random.sample(visitors, random.randint(1, 5))
        )


def _add_suspicions(items: list[Item], random: Random) -> None:
    """Of reposts, and of bursts of votes."""
    Suspicion.objects.bulk_create(
        (
            Suspicion(item=item, original=random.choice(items), likeness=random.uniform(0.6, 1))
            for item in random.sample(items, len(items) // 300)
        ),
        ignore_conflicts=True,
    )
    now = timezone.now()
    for item in random.sample(items, len(items) // 1000):
        vote_ids = list(item.votes.values_list("pk", flat=True)[:30])
        Burst.objects.create(
            item=item,
            upwards=True,
            vote_ids=vote_ids,
            size=len(vote_ids),
            networks=1,
            started=now - timedelta(minutes=20),
            ended=now,
            others_average=5,
        )


def _fill_inboxes(comments: list[Comment], actions: list[Action]) -> None:
    notices = [
        Notice(
            member_id=comment.item.uploader_id,
            comment=comment,
            reason="own_item",
            created=comment.created,
        )
        for comment in comments
        if comment.is_published and comment.item.uploader_id not in (None, comment.author_id)
    ]
    notices += [Notice(member_id=action.member_id, action=action) for action in actions]
    Notice.objects.bulk_create(notices)
    Member.objects.filter(notices__unread=True).update(has_unread=True)
