"""Every address of the site, and a small world in which each leads somewhere."""

from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from content.comments.models import Comment
from content.models import Kind
from directory.filing import file_items
from directory.listing import NewLink, suggest_link
from directory.topics import topic_at
from members.models import Member
from members.unclaimed import create_unclaimed
from members.visitors import store, visitor_of
from participation.challenges.models import Challenge
from participation.moderation.models import Action, Burst
from participation.notifications.letters import unsubscribe_path
from participation.party.models import Party
from participation.posting.submissions import Draft, post, prepare
from participation.reposts.models import Suspicion
from runtime import local_caches
from tests.cast import client_of, make_item, make_member, make_subject, visitor_behind
from tests.drawings import drawing
from voting.ballot import cast
from voting.daily.models import Edition
from voting.experiments.models import Experiment
from voting.syndication.sitemaps import BLOCK

SECRET = "Unutterable"
WRITES = ("INSERT", "UPDATE", "DELETE")


def patterns(resolver=None, prefix=""):
    """Each pattern's full name, and the names of its arguments."""
    for pattern in (resolver or get_resolver()).url_patterns:
        if isinstance(pattern, URLResolver):
            yield from patterns(pattern, f"{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            yield f"{prefix}{pattern.name}", list(pattern.pattern.regex.groupindex)


class World:
    """One of everything that an address can name, all of it by `author`."""

    def __init__(self):
        self.people = {
            "visitor": None,
            "banned": make_member("banned"),
            "author": make_member("author", approvals=10),
            "other member": make_member("other", approvals=10),
            "moderator": make_member("moderator", is_moderator=True),
            "admin": make_member("admin", is_staff=True, is_superuser=True),
        }
        author, file = self.people["author"], BytesIO()
        subject, topic = make_subject(kinds=Kind.values), topic_at("Animals")
        drawing(1).save(file, "PNG")
        file.seek(0)
        earlier = make_item(subject)
        draft = Draft(title=f"{SECRET} title", body=f"{SECRET} words", file=file)
        self.item = item = post(prepare(draft), subject, author).item
        self.comment = Comment.objects.create(item=item, author=author, text=f"{SECRET} comment")
        file_items({item.pk: topic.pk})
        Suspicion.objects.create(item=item, original=earlier)
        now = timezone.now()
        burst = Burst.objects.create(
            item=item, upwards=True, size=0, networks=0, started=now, ended=now
        )
        link = suggest_link(author, NewLink("https://example.com/", topic_id=topic.pk))
        self.invitation = author.invitations.create(key="1", max_uses=5, expires=now + timedelta(1))
        self.party = Party.objects.create(code="ABE345", language="en", subject_ids=[subject.pk])
        self.party.rounds.create(game=1, number=1, kind="vote", phase="voting", item=item)
        edition = Edition.objects.create(day=now.date(), language="en")
        edition.questions.create(position=1, item=item, freddys_guess=5)
        maker, friend = (
            store(visitor_of(self.people[role])) for role in ("author", "other member")
        )
        challenge = Challenge.objects.create(
            key="1", maker=maker, name="author", is_guest=False, votes=[[item.pk, 9]]
        )
        reply = challenge.replies.create(
            friend=friend, is_guest=False, votes={1: 9}, guesses={1: 9}, finished=now
        )
        self.by_ending = {"item": item.pk, "comment": self.comment.pk, "link": link.pk}
        self.arguments = {
            "slug": subject.slug,
            "topic_id": topic.pk,
            "item_id": item.pk,
            "repost_id": item.pk,
            "kept_id": earlier.pk,
            "comment_id": self.comment.pk,
            "member_id": author.pk,
            "name": author.username,
            "burst_id": burst.pk,
            "action_id": Action.objects.create(verb="keep_both", item=item).pk,
            "experiment_id": Experiment.objects.create(name="Trial").pk,
            "signature": unsubscribe_path(author.pk).split("/")[-2],
            "invitation_id": self.invitation.pk,
            "author_id": create_unclaimed("Imported").pk,
            "token_id": author.api_tokens.create(name="Bot", digest="0").pk,
            "code": self.party.code,
            "edition_id": edition.pk,
            "position": 1,
            "challenge_id": challenge.pk,
            "reply_id": reply.pk,
            "block": item.pk // BLOCK,
            "app_label": "content",
            **dict.fromkeys(["uidb36", "key", "id", "object_id", "content_type_id"], "1"),
        }

    def address(self, name, argument_names):
        known = self.arguments | {"pk": self.by_ending.get(name.replace("_", ":").split(":")[-1])}
        if name == "media:file":
            known["name"] = self.item.media_file
        if name == "syndication:topics":
            known["block"] = known["topic_id"] // BLOCK
        return reverse(name, kwargs={argument: known[argument] for argument in argument_names})

    def client(self, role):
        client = client_of(self.people[role])
        if role == "banned":
            Member.objects.filter(username="banned").update(is_active=False)
            # Their session ends, and leaves them a visitor.
            client.get("/")
        visitor = visitor_behind(client, None if role == "banned" else self.people[role])
        if role != "author":
            cast(visitor, self.item, 7)
            self.party.guests.get_or_create(visitor=visitor, name=role, face="cool")
        return client

    def replies(self, client, name, argument_names):
        """To each method that the address knows, with what the request wrote. Nothing lasts."""
        address = self.address(name, argument_names)
        query = f"?q={SECRET[:-1].lower()}&subject=jokes&item={self.item.pk}"
        calls = [
            lambda: client.get(address + query),
            lambda: client.post(address, {"value": 5, "reason": "spam", "text": "Hello"}),
            lambda: client.delete(address),
        ]
        for call in calls if name.startswith("api:") else calls[:2]:
            with rolled_back(client), CaptureQueriesContext(connection) as queries:
                reply = call()
                text = reply.getvalue().decode(errors="replace")
            writes = [query["sql"] for query in queries if query["sql"].startswith(WRITES)]
            if reply.status_code != 405:
                yield reply, text, writes


@contextmanager
def rolled_back(client):
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    local_caches.forget_all()


def is_refusal(reply):
    asks_to_sign_in = "/login/?next=" in reply.get("Location", "")
    return asks_to_sign_in or reply.status_code in (401, 403, 404)
