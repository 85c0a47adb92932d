"""A page that lists things asks the database no more often when there are more of them."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from content.comments.models import Block, Comment
from content.comments.writing import add_comment
from content.models import Item, Status
from directory.filing import file_items
from directory.listing import NewLink, suggest_link
from directory.topics import topic_at
from participation.imports.models import Import, ImportedAuthor
from participation.invitations.inviting import invite
from participation.invitations.models import Invitee
from participation.moderation.models import Action, Report
from participation.reposts.models import Suspicion
from runtime import local_caches
from tests.cast import client_of, make_item, make_member, visitor_behind
from voting.ballot import cast

LISTS = """
    / /history/ /s/jokes/best/ /s/jokes/new.atom /s/jokes/best.atom /my-data/download/
    /api/items?subject=jokes /api/votes /api/topics /topics/ /topics/{topic}/ /topics/queue/
    /moderation/ /moderation/reposts/ /moderation/log/ /admin/members/member/ /admin/content/item/
    /admin/directory/link/ /admin/runtime/queuedjob/ /admin/content/subject/{subject}/delete/
    /admin/imports/import/ /admin/imports/importedauthor/
    /admin/invitations/invitation/ /admin/invitations/invitee/ /invitations/
    /new/ /new/?subject=jokes /top/ /top/?period=all&subject=jokes /my-comments/ /blocked/
    /i/{thread}/comments/
    /inbox/ /taste/ /topics/{topic}/links/ /search/?q=funny
"""


def add_one_of_everything(number, subject, topic, visitor):
    author = make_member(f"author{number}", approvals=10)
    item = make_item(subject, uploader=author)
    waiting = make_item(subject, uploader=author, status=Status.WAITING)
    cast(visitor, item, 8)
    make_item(subject)  # It has arrived since their vote.
    file_items({item.pk: topic.pk})
    topic_at(f"{topic}/Kind {number}")
    suggest_link(author, NewLink(f"https://example.com/{number}", topic_id=topic.pk))
    Comment.objects.create(item=item, author=author, text="Ha")
    thread = Item.objects.earliest("pk")
    question = add_comment(thread, visitor.member, f"Why, @{author}?")
    add_comment(thread, author, f"Because, @{visitor.member}", question.pk)
    Block.objects.create(member=visitor.member, blocked=make_member(f"bore{number}"))
    Report.objects.create(visitor=visitor, item=item, reason="spam", note="An advert")
    Suspicion.objects.create(item=waiting, original=item)
    Import.objects.create(kind="items", subject=subject).items.create(item=item, added=True)
    ImportedAuthor.objects.create(key=number, member=author)
    Invitee.objects.create(member=author, inviter=visitor.member)
    invite(visitor.member)
    Action.objects.create(verb="keep_both", item=item, moderator=author, member=author)


def queries_of(client, address):
    assert client.get(address).status_code == 200, address
    with local_caches.as_when_serving(), CaptureQueriesContext(connection) as queries:
        client.get(address).getvalue()
    return len(queries)


def test_more_rows_cost_no_more_queries(jokes):
    admin = make_member("admin", is_staff=True, is_superuser=True)
    client, topic = client_of(admin), topic_at("Animals")
    visitor = visitor_behind(client, admin)
    addresses = LISTS.format(topic=topic.pk, subject=jokes.pk, thread=make_item(jokes).pk).split()
    counts = []
    for numbers in (range(1), range(1, 8)):
        for number in numbers:
            add_one_of_everything(number, jokes, topic, visitor)
        counts.append({address: queries_of(client, address) for address in addresses})
    assert counts[0] == counts[1]
