"""Feeds, the sitemap, experiments and export on a large site: python -m benchmarks.research.scale

CPU time, in a throwaway SQLite database in which every vote is part of one experiment.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time

import django

COUNTING = "WITH RECURSIVE counter(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counter LIMIT %s)"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--votes", type=int, default=3_500_000)
    votes = parser.parse_args().votes
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MYFREDDY_DATA=folder, DATABASE_URL="", MYFREDDY_RATE_LIMITS="off")
        os.environ["DJANGO_SETTINGS_MODULE"] = "myfreddy.settings"
        django.setup()
        experiment = fill(items=30_000, visitors=votes * 3 // 35, votes=votes)
        time_export(folder)
        time_requests(experiment)


def fill(items, visitors, votes):
    from django.core.management import call_command

    from content.models import Item, Subject
    from members.models import Visitor
    from runtime.queries import execute
    from voting.experiments.assignment import draw
    from voting.experiments.models import Experiment

    call_command("migrate", verbosity=0)
    call_command("collectstatic", "--no-input", verbosity=0)
    jokes = Subject.objects.create(name="Jokes")
    body = "Something funny happened on the way here.\n" * 8
    Item.objects.bulk_create(
        Item(subject=jokes, title=f"Joke {n}", body=body, vote_count=5) for n in range(items)
    )
    experiment = Experiment.objects.create(name="Trial")
    arms = [experiment.arms.create(strategy="curious") for _ in range(2)]
    # Each visitor's standing holds their arm, for the last statement.
    execute(
        "INSERT INTO members_visitor (key, created, choices, skipped, vote_revision, "
        "removal_revision, credibility, standing, void, unweighed) "
        "SELECT key, '2020-01-01', '{}', '[]', 1, 0, 1000, value, 0, 0 FROM json_each(%s)",
        [str([draw(arms, pk).pk for pk in range(1, visitors + 1)])],
    )
    assert Visitor.objects.count() == visitors
    execute("PRAGMA cache_size = -500000")
    execute(
        f"{COUNTING} INSERT INTO voting_vote (visitor_id, item_id, value, time, revision) "
        "SELECT 1 + n %% %s, 1 + (n * 7919 + n / %s) %% %s, 1 + ABS(RANDOM()) %% 10, "
        "1.6e9 + 20 * n, 1 FROM counter",
        [votes, visitors, visitors, items],
    )
    execute(
        "INSERT INTO experiments_observation (arm_id, visitor_id, item_id, value, expected, time) "
        "SELECT standing, visitor_id, item_id, value, 5.5, time FROM voting_vote "
        "JOIN members_visitor AS visitor ON visitor.id = visitor_id ORDER BY voting_vote.id"
    )
    django.db.connection.close()
    return experiment


def time_export(folder):
    # VmHWM, since a child's ru_maxrss starts from its parent's.
    program = (
        "from myfreddy.cli import main; main(); "
        "print(*[line for line in open('/proc/self/status') if 'VmHWM' in line], end='')"
    )
    subprocess.run([sys.executable, "-c", program, "export", f"{folder}/export"], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"export: {used.ru_utime + used.ru_stime:.1f} s")


def time_requests(experiment):
    from django.test import Client

    from members.models import Member
    from runtime.local_caches import as_when_serving
    from voting.experiments import running
    from voting.experiments.measuring import measure

    print(f"counting the experiment, in the worker: {seconds(measure, experiment):.1f} s")
    admin, voter = Client(HTTP_HOST="localhost"), Client(HTTP_HOST="localhost")
    admin.force_login(Member.objects.create_superuser("admin"))
    feeds = ("/s/jokes/new.atom", "/s/jokes/best.atom", "/sitemap.xml", "/sitemap-items-0.xml")
    with as_when_serving():
        for path in (*feeds, experiment.get_absolute_url()):
            assert admin.get(path).status_code == 200
            report(path, [seconds(admin.get, path) for _ in range(20)])

        def vote(item_id):
            assert voter.post(f"/i/{item_id}/vote/", {"value": 7}).status_code == 303

        report("a vote", [seconds(vote, pk) for pk in range(1, 80)])
        running.start(experiment)
        report("a vote in an experiment", [seconds(vote, pk) for pk in range(80, 160)])


def seconds(function, *arguments):
    started = time.process_time()
    function(*arguments)
    return time.process_time() - started


def report(label, times):
    print(f"{label}: {1000 * statistics.median(times):.1f} ms")


if __name__ == "__main__":
    main()
