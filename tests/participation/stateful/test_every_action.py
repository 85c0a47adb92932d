"""Random mixes of everything that people do, through the site's URLs, against a plain model.

1. Deleting an item takes only the votes and comments that were made on that item, and not even
   those once it has been merged into another.
2. Undo puts back exactly what the last action changed, all of it, or says why it cannot.
3. An action from a stale page, or sent twice, changes nothing and says what happened.
4. A URL that was public keeps leading to the right place after a merge.
5. A message claims only what happened.
"""

import sys
from itertools import count

import pytest
from django.contrib import messages
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from content.comments.models import Comment
from content.models import Item, Subject
from directory.filing import file_items
from directory.models import Filing, Topic
from directory.topics import topic_at
from members.models import Member
from participation.moderation import log
from participation.moderation.merging import pair_up, version_of_pair
from participation.moderation.models import Action, Report
from participation.moderation.versions import Version
from participation.reposts.models import Suspicion
from runtime import local_caches
from runtime.worker import Worker
from tests.cast import PASSWORD, client_of, make_item, make_member, visitor_behind
from tests.participation.stateful.plain_model import Ban, PlainModel, Post
from voting import ballot
from voting.amending import recount
from voting.history import history_of
from voting.models import Vote
from voting.undoing import version_of

anyone = anything = st.integers(0, 11)
values = st.integers(1, 10)


def pick(options, number):
    options = list(options)
    return options[number % len(options)] if options else None


def snapshot():
    """All that an action can change, apart from the log and the inbox."""
    queries = [
        Item.objects.values_list("pk", "status", "merged_into", "mature", "vote_sum"),
        Vote.objects.values_list("visitor", "item", "value", "void"),
        Comment.objects.values_list("pk", "item", "status"),
        Report.objects.values_list("pk", "settled_by"),
        Suspicion.objects.values_list("item", "original", "dismissed"),
        Member.objects.values_list("pk", "is_active", "approvals", "visitor__void"),
        Topic.objects.values_list("pk", "reviewed"),
        Filing.objects.values_list("item", "topic"),
    ]
    return [set(rows) for rows in queries]


def send(client, url, fields=()):
    """Returns whether it was done. By rule 5, it says so if and only if something changed."""
    before = snapshot(), Action.objects.standing().count()
    reply = client.post(url, dict(fields))
    said = list(messages.get_messages(reply.wsgi_request))
    client.cookies.pop("messages", None)
    changed = (snapshot(), Action.objects.standing().count()) != before
    assert said, reply.status_code
    assert (said[0].level == messages.SUCCESS) == changed, said
    return changed


class Site(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        local_caches.forget_all()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        self.model, self.numbers = PlainModel(), count()
        self.members, self.clients = {}, {}
        self.moderator = Member.objects.get(username="moderator")
        self.desk = client_of(self.moderator)
        # For each entry in the log, what its undo should do to the model.
        self.undos = {}

    def teardown(self):
        try:
            # Random steps seldom delete exactly the item that holds another's votes.
            for _ in range(len(self.model.items) if sys.exception() is None else 0):
                self.delete(-1)
                self.items_and_comments_are_as_in_the_model()
                self.every_vote_is_kept_and_each_voter_counts_once()
        finally:
            transaction.set_rollback(True)
            self.transaction.__exit__(None, None, None)

    @initialize(merges=st.lists(st.tuples(anything, anything), min_size=1, max_size=3))
    def open_the_site(self, merges):
        for name in ("Cats", "Dogs", "Fish"):
            self.model.topics[topic_at(name).pk] = None
        Topic.objects.update(reviewed=2)
        for _ in range(3):
            self.sign_up()
        for number in range(5):
            self.post(number, mature=number == 3, waits=False)
        for position, item in enumerate(Item.objects.order_by("pk")):
            for name, member in self.members.items():
                if member != item.uploader and (position + int(name[-1])) % 4:
                    ballot.cast(self.visitor(name), item, position + 1)
                    self.model.votes[name, item.pk] = position + 1
            self.comment(position + 1, position)
        for repost, kept in merges:
            self.merge(repost, kept, think_again=False)

    # Members

    def sign_up(self):
        name = f"member{next(self.numbers)}"
        self.members[name] = make_member(name, approvals=10)
        self.clients[name] = client_of(self.members[name])
        self.visitor(name)

    def visitor(self, name):
        return visitor_behind(None, Member.objects.get(username=name))

    def someone(self, number):
        return pick((name for name in self.members if name not in self.model.bans), number)

    def public_item(self, number):
        return pick(filter(self.model.is_public, self.model.items), number)

    def counted_vote(self, name, item):
        """Its key in the model. Of a voter's votes on merged items, the site picks one."""
        votes = Vote.objects.filter(visitor__member__username=name, item=self.model.kept(item))
        return next(((name, vote.origin or vote.item_id) for vote in votes), None)

    @rule(who=anyone, mature=st.booleans(), waits=st.booleans())
    def post(self, who, mature, waits):
        if name := self.someone(who):
            status = "waiting" if waits else "published"
            fields = {"uploader": self.members[name], "mature": mature, "status": status}
            item = make_item(Subject.objects.get(), **fields)
            file_items({item.pk: self.model.kept_topic(pick(self.model.topics, who))})
            self.model.items[item.pk] = Post(name, status)

    @rule(who=anyone, what=anything, value=values, think_again=st.booleans())
    def vote_or_change(self, who, what, value, think_again):
        name, item = self.someone(who), self.public_item(what)
        if not (name and item) or self.model.items[self.model.kept(item)].author == name:
            return
        client, before, kept = self.clients[name], snapshot(), self.model.kept(item)
        key = self.counted_vote(name, item) or (name, kept)
        assert client.post(f"/i/{item}/vote/", {"value": value}).status_code == 303
        if think_again and snapshot() != before:
            fields = {"version": version_of(self.visitor(name), kept)}
            client.post(f"/i/{item}/undo/", fields)
            client.cookies.pop("messages", None)
            assert not send(client, f"/i/{item}/undo/", fields)
            assert snapshot() == before
        else:
            self.model.votes[key] = value

    @rule(who=anyone, what=anything)
    def withdraw(self, who, what):
        name, item = self.someone(who), self.public_item(what)
        if name and item and self.counted_vote(name, item):
            self.clients[name].post(f"/i/{item}/withdraw/")
            assert not send(self.clients[name], f"/i/{item}/withdraw/")
            for relative in self.model.family(item):
                self.model.votes.pop((name, relative), None)

    @rule(who=anyone, what=anything)
    def comment(self, who, what):
        if (name := self.someone(who)) and (item := self.public_item(what)):
            text = f"Comment {next(self.numbers)}"
            for _ in range(2):
                self.clients[name].post(f"/i/{item}/comments/add/", {"text": text})
            self.model.comments[Comment.objects.get(text=text).pk] = name, self.model.kept(item)

    @rule(who=anyone, what=anything, reason=st.sampled_from(["spam", "mature"]))
    def report(self, who, what, reason):
        if (name := self.someone(who)) and (item := self.public_item(what)):
            self.clients[name].post(f"/i/{item}/report/", {"reason": reason})
            self.clients[name].cookies.pop("messages", None)

    @rule(what=anything)
    def delete(self, what):
        people = self.members.keys() - self.model.bans.keys()
        if item := pick((pk for pk, p in self.model.items.items() if p.author in people), what):
            assert send(self.clients[self.model.items[item].author], f"/i/{item}/delete/")
            self.model.delete(item)
            Worker().drain()

    @rule(who=anyone)
    def erase(self, who):
        if name := self.someone(who):
            assert send(self.clients.pop(name), "/my-data/forget/", {"password": PASSWORD})
            del self.members[name]
            self.model.erase(name)
            Worker().drain()
            self.sign_up()

    # Moderators

    def decide(self, url, fields, think_again, do, undo):
        """Send it twice. Then either undo it at once with the `u` key, or apply it to the model."""
        before = snapshot()
        if not send(self.desk, url, fields):
            return False
        assert not send(self.desk, url, fields)
        action = log.last_action(self.moderator)
        if think_again:
            assert send(self.desk, f"/moderation/log/{action.pk}/undo/")
            assert snapshot() == before
        do()
        if think_again:
            undo()
        else:
            self.undos[action.pk] = undo
        return True

    def page_of(self, item):
        row = Item.objects.get(pk=item)
        seen = Version.of(row, Report.objects.about(row))
        return f"/moderation/item/{item}/", {"seen": str(seen), "reason": "spam"}

    @rule(
        what=anything,
        decision=st.sampled_from(["remove", "approve", "mark_mature", "dismiss"]),
        think_again=st.booleans(),
    )
    def moderate(self, what, decision, think_again):
        if item := pick(self.model.standing(), what):
            post, (url, fields) = self.model.items[item], self.page_of(item)
            was = post.status
            now = (
                "removed" if decision == "remove" else was if decision == "dismiss" else "published"
            )

            def set_status(status):
                post.status = status if now != was else post.status

            asked = fields | {"decision": decision}
            done = self.decide(
                url, asked, think_again, lambda: set_status(now), lambda: set_status(was)
            )
            assert done or decision != "remove"
            if done and not think_again and decision != "mark_mature":
                # Another moderator had the same page open.
                assert not send(self.desk, url, fields | {"decision": "remove"})

    @rule(first=anything, second=anything, think_again=st.booleans())
    def merge(self, first, second, think_again):
        repost = pick(self.model.standing(), first)
        kept = pick((pk for pk in self.model.standing() if pk != repost), second)
        if not kept:
            return
        pair, post = Item.objects.filter(pk__in=[repost, kept]), self.model.items[repost]
        pair_up(*pair)
        seen = {"seen": version_of_pair(*pair)}
        done = self.decide(
            f"/moderation/reposts/{repost}/into/{kept}/",
            seen,
            think_again,
            lambda: setattr(post, "into", kept),
            lambda: setattr(post, "into", None),
        )
        assert done == self.model.is_public(kept)
        if done and not think_again:
            assert not send(self.desk, f"/moderation/reposts/{max(repost, kept)}/keep/", seen)

    @rule(first=anything, second=anything, think_again=st.booleans())
    def merge_topics(self, first, second, think_again):
        topics = self.model.topics
        source = pick((pk for pk in topics if not topics[pk]), first)
        if target := pick((pk for pk in topics if not topics[pk] and pk != source), second):
            assert self.decide(
                f"/topics/{source}/edit/",
                {"change": "merge", "target": Topic.objects.get(pk=target).name},
                think_again,
                lambda: topics.update({source: target}),
                lambda: topics.update({source: None}),
            )

    @rule(who=anyone, void=st.booleans(), remove=st.booleans(), think_again=st.booleans())
    def ban(self, who, void, remove, think_again):
        if not (name := self.someone(who)):
            return

        def impose():
            self.model.bans[name] = Ban(void)
            if remove:
                self.model.remove_posts(name)

        def lift():
            self.model.restore_posts(self.model.bans.pop(name))
            self.clients[name] = client_of(self.members[name])

        fields = {"reason": "spam", "void_votes": void, "remove_posts": remove}
        url = f"/moderation/ban/{self.members[name].pk}/"
        assert self.decide(url, fields, think_again, impose, lift)

    @rule(who=anyone, think_again=st.booleans())
    def void(self, who, think_again):
        if name := pick((name for name, ban in self.model.bans.items() if not ban.void), who):
            ban = self.model.bans[name]
            assert self.decide(
                f"/moderation/ban/{self.members[name].pk}/",
                {"extend": "", "void_votes": True},
                think_again,
                lambda: setattr(ban, "void", True),
                lambda: setattr(ban, "void", False),
            )

    @rule(what=anything)
    def undo_from_the_log(self, what):
        if action := pick(reversed(self.undos), what):
            url = f"/moderation/log/{action}/undo/"
            if send(self.desk, url):
                self.undos.pop(action)()
                assert not send(self.desk, url)

    # What holds after every step

    @invariant()
    def items_and_comments_are_as_in_the_model(self):
        assert {
            pk: rest for pk, *rest in Item.objects.values_list("pk", "status", "merged_into")
        } == {
            pk: ["merged" if post.into else post.status, post.into]
            for pk, post in self.model.items.items()
        }
        comments = Comment.objects.values_list("pk", "author__username", "item")
        assert {pk: (name, item) for pk, name, item in comments} == self.model.comments
        assert not Item.objects.filter(mature=True, merged_into__mature=False)

    @invariant()
    def every_vote_is_kept_and_each_voter_counts_once(self):
        model = self.model
        rows = Vote.objects.values_list(
            "visitor__member__username", "item", "origin", "value", "void"
        )
        assert {
            (name, origin or item): value for name, item, origin, value, _ in rows
        } == model.votes
        assert all(
            void == (name in model.bans and model.bans[name].void) for name, *_, void in rows
        )
        counted = {(name, model.kept(item)) for name, item in model.votes}
        counted = {(name, item) for name, item in counted if model.items[item].author != name}
        assert {(name, item) for name, item, *_ in rows if not model.items[item].into} == counted
        assert recount(list(model.items)) == []
        histories = {name: history_of(self.visitor(name)).item_ids for name in self.members}
        assert {(name, item) for name, items in histories.items() for item in items} == counted

    @invariant()
    def merged_urls_lead_on(self):
        for item, post in self.model.items.items():
            if post.into and self.model.is_public(item):
                assert self.desk.get(f"/i/{item}/").url == f"/i/{self.model.kept(item)}/"
        for topic, into in self.model.topics.items():
            if into:
                kept = self.model.kept_topic(topic)
                assert self.desk.get(f"/topics/{topic}/").url == f"/topics/{kept}/"
        assert sum(Topic.objects.values_list("reviewed", flat=True)) == 2 * len(self.model.topics)


@pytest.mark.slow
def test_every_action_does_what_it_says(jokes, moderator):
    run_state_machine_as_test(
        Site,
        settings=settings(
            max_examples=10, stateful_step_count=20, suppress_health_check=list(HealthCheck)
        ),
    )
