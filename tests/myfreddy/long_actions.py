"""Run inside a real site's process: each long action, killed at random points."""

import os
import random
import signal
import traceback
from itertools import count

from django.db import connection

from content.comments.models import Comment
from content.models import Item
from directory.filing import file_items
from directory.merging import merge_topics
from directory.models import Filing, Topic
from directory.topics import topic_at
from members.models import Member
from members.visitors import store, visitor_of
from participation.accounts.forgetting import forget
from participation.moderation import log
from participation.moderation.banning import ban
from participation.moderation.merging import merge
from participation.moderation.models import Action, Burst
from participation.moderation.voiding import settle_burst
from runtime.models import QueuedJob
from runtime.worker import Worker
from tests.cast import make_item, make_subject, make_visitor
from voting.amending import recount
from voting.ballot import cast
from voting.deleting import delete_items
from voting.models import Vote

_numbers = count()


class Scene:
    """A member with posts and votes, and an original with more votes than one batch takes."""

    def __init__(self, voters):
        self.name = f"Scene {next(_numbers)}"
        self.subject = make_subject(self.name)
        self.member = Member.objects.create(username=self.name)
        self.moderator = Member.objects.get_or_create(username="boris", is_moderator=True)[0]
        self.original = make_item(self.subject)
        self.posts = [make_item(self.subject, uploader=self.member) for _ in range(3)]
        Comment.objects.create(item=self.original, author=self.member, text="Ha")
        cast(store(visitor_of(self.member)), self.original, 10)
        cast(voters[0], self.posts[0], 1)
        for voter in voters:
            cast(voter, self.original, 7)
        self.topics = [topic_at([self.name, name]) for name in ("Cats", "Pets")]
        leaves = [
            topic_at([self.name, *path.split("/")]) for path in ("Cats/A", "Cats/B", "Pets/A")
        ]
        file_items({post.pk: leaf.pk for post, leaf in zip(self.posts, leaves, strict=True)})

    def state(self):
        """Without ids, so that scenes can be compared."""
        items = Item.objects.filter(subject=self.subject).order_by("pk")
        assert recount([item.pk for item in items]) == []
        topics = Topic.objects.filter(lineage__startswith=self.topics[0].lineage).order_by("pk")
        filings = Filing.objects.filter(item__in=items).order_by("pk")
        return [
            list(items.values_list("status", "vote_count", "vote_sum")),
            list(Comment.objects.filter(item__in=items).values_list("status")),
            list(Member.objects.filter(pk=self.member.pk).values_list("is_active")),
            [
                [topic.name, topic.parent.name != self.name and topic.parent.name]
                for topic in topics
            ],
            list(filings.values_list("topic__parent__name")),
        ]

    # Each of these prepares an action, and returns it.

    def ban(self):
        return lambda: ban(self.member, self.moderator, "spam", void_votes=True, remove_posts=True)

    def merge(self):
        return lambda: merge(self.original.pk, self.posts[0].pk, self.moderator)

    def merge_topics(self):
        return lambda: merge_topics(*self.topics, self.moderator.pk)

    def void_burst(self):
        ids = list(Vote.objects.filter(item=self.original).values_list("pk", flat=True))
        times = dict.fromkeys(["started", "ended"], self.original.created)
        burst = Burst.objects.create(
            item=self.original, upwards=True, vote_ids=ids, size=len(ids), networks=1, **times
        )
        return lambda: settle_burst(burst.pk, self.moderator, void=True)

    def delete(self):
        self.merge()()
        return lambda: delete_items([self.posts[0].pk])

    def forget(self):
        self.merge()()
        return lambda: forget(visitor_of(self.member))

    def prepare(self, name):
        action = getattr(self, name.removeprefix("undo "))()
        if not name.startswith("undo "):
            return action
        action()
        entry = Action.objects.filter(part_of=None).latest("pk")
        return lambda: log.undo(entry.pk, self.moderator)


def kill_each(names, times):
    """For each action, what it left at each kill: "before", "after" or a state in between."""
    voters, chance, outcomes = [make_visitor() for _ in range(25)], random.Random(0), {}
    QueuedJob.objects.all().delete()
    for name in names:
        scene, statements = Scene(voters), count()
        action, before = scene.prepare(name), scene.state()
        with connection.execute_wrapper(_killer(statements, -1)):
            action()
        _work()
        total, after, outcomes[name] = next(statements), scene.state(), []
        assert before != after
        for turn in range(times):
            scene = Scene(voters)
            point = chance.randrange(turn * total // times, (turn + 1) * total // times)
            assert _is_killed(scene.prepare(name), point) or point > total // 2
            _is_killed(_work, chance.randrange(total))
            _work()
            state = scene.state()
            outcomes[name].append(
                "before" if state == before else "after" if state == after else state
            )
    return outcomes


def _work():
    """What the worker does once the delays and a dead worker's leases have run out."""
    QueuedJob.objects.update(due_at=0, leased_until=0)
    Worker().drain()


def _killer(statements, fatal):
    def execute_or_die(execute, *arguments):
        if next(statements) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)
        return execute(*arguments)

    return execute_or_die


def _is_killed(action, fatal):
    connection.close()
    if (child := os.fork()) == 0:
        try:
            with connection.execute_wrapper(_killer(count(), fatal)):
                action()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, -signal.SIGKILL)
    return code != 0
