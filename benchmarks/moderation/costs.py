"""CPU time of moderators' pages, a ban and the burst search: python -m benchmarks.moderation.costs

It builds a throwaway SQLite site, and calls Django's test client in this process.
Arguments, in rising order, replace the numbers of votes.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable

import django

ITEMS, VISITORS, BACKLOG = 30_000, 300_000, 1000
SPAM = 5000
VOTE_COUNTS = [int(count) for count in sys.argv[1:]] or [50_000, 3_500_000]
NUMBERS = (
    "WITH RECURSIVE numbers(n) AS (SELECT %s UNION ALL SELECT n + 1 FROM numbers WHERE n < %s)"
)


def milliseconds(call: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    call(*arguments)
    return (time.process_time() - start) * 1000


def time_the_burst_search() -> None:
    from participation.moderation.bursts import note_bursts
    from runtime.queries import execute

    execute(
        f"{NUMBERS} INSERT INTO members_visitor (id, key, created, choices, skipped, "
        "vote_revision, removal_revision, credibility, standing, void, unweighed) SELECT n, n, "
        "'2026-01-01', '{}', '[]', n %% 20, 0, 1000, 0, 0, 0 FROM numbers",
        [1, VISITORS],
    )
    for first, last in zip((0, *VOTE_COUNTS), VOTE_COUNTS, strict=False):
        execute(
            f"{NUMBERS} INSERT INTO voting_vote (visitor_id, item_id, value, time, revision, "
            f"network) SELECT n / 12 + 1, n %% {ITEMS} + 1, n %% 10 + 1, %s, 1, n / 24 "
            "FROM numbers",
            [first, last - 1, time.time()],
        )
        taken = statistics.median(milliseconds(note_bursts) for _ in range(5))
        print(f"{taken:8.2f} ms  look for bursts among {last:,} votes")


def time_the_pages() -> None:
    from django.db import transaction

    from content.comments.models import Comment
    from content.models import Item, Status
    from participation.moderation.decisions import remove
    from participation.moderation.models import Report
    from tests.cast import client_of, make_member

    moderator, author = make_member("moderator", is_moderator=True), make_member("author")
    browser = client_of(moderator, HTTP_HOST="localhost")
    Item.objects.filter(pk__lte=2 * BACKLOG).update(uploader=moderator)
    Item.objects.filter(pk__gt=ITEMS - BACKLOG).update(uploader=author, status=Status.WAITING)
    with transaction.atomic():
        for number in range(1, BACKLOG + 1):
            Comment.objects.create(item_id=1, author=author, text="Ho! " * 30)
            Report.objects.create(visitor_id=number, item_id=number, reason="spam", note="Look.")
            remove(Item(pk=BACKLOG + number), moderator, "spam")
    for path in ("/i/1/comments/", "/inbox/", "/moderation/", "/moderation/log/", "/i/2/"):
        taken = statistics.median(milliseconds(browser.get, path) for _ in range(25))
        print(f"{taken:8.2f} ms  {path}")


def time_a_ban() -> None:
    from content.models import Item
    from participation.moderation.banning import ban, lift, update_member_posts
    from tests.cast import make_member

    moderator, spammer = make_member("bouncer", is_moderator=True), make_member("spammer")
    Item.objects.filter(pk__range=(10_001, 10_000 + SPAM)).update(uploader=spammer)
    ban(spammer, moderator, "spam", remove_posts=True)
    print(f"{milliseconds(update_member_posts, spammer.pk):8.2f} ms  remove {SPAM:,} posts")
    assert not spammer.items.published().exists()
    lift(spammer, moderator)
    print(f"{milliseconds(update_member_posts, spammer.pk):8.2f} ms  bring them back")


def main() -> None:
    django.setup()
    from django.core.management import call_command

    from content.models import Item
    from myfreddy.preparation import collect_static_files
    from runtime import local_caches
    from tests.cast import make_subject

    call_command("migrate", verbosity=0)
    collect_static_files()
    subject = make_subject()
    Item.objects.bulk_create(
        Item(subject=subject, title=f"Joke {n}", body="Ha! " * 50) for n in range(ITEMS)
    )
    time_the_burst_search()
    with local_caches.as_when_serving():
        time_the_pages()
    time_a_ban()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="myfreddy.settings",
            MYFREDDY_DATA=folder,
            MYFREDDY_RATE_LIMITS="off",
            DATABASE_URL="",
        )
        main()
