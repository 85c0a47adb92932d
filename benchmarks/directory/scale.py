"""The DMOZ addresses on an empty site: listing, training and browsing. Nothing is fetched.

python -m benchmarks.directory.scale FOLDER [EVERY_NTH_LINK]
"""

import gzip
import os
import resource
import sys
from contextlib import contextmanager
from io import StringIO
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import django


@contextmanager
def timed(label: str):
    start = process_time()
    yield
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{label:28}{process_time() - start:6.1f} s   peak so far {megabytes} MB", flush=True)


def thinned(path: Path, step: int) -> Path:
    if step == 1:
        return path
    thin = Path(os.environ["MYFREDDY_DATA"], "links.csv")
    with gzip.open(path) as lines, thin.open("wb") as file:
        file.writelines(islice(lines, 0, None, step))
    return thin


def browse() -> None:
    from django.test import Client

    from directory.filing import send_to_editors
    from directory.models import Link, Review, Topic
    from members.models import Member
    from runtime.local_caches import as_when_serving

    topic = Topic.objects.latest("link_count")
    link = Link.objects.latest("pk")
    send_to_editors(link, Review.DISPUTED)
    client = Client(SERVER_NAME="localhost")
    client.force_login(Member.objects.create_user("editor", is_moderator=True))
    page = topic.get_absolute_url()
    addresses = ["/topics/", page, f"{page}links/", f"{page}links/?page=999999", "/topics/queue/"]
    with as_when_serving():
        for address in [*addresses, "/api/topics", f"/topics/link/{link.pk}/review/"]:
            seconds = []
            for _ in range(11):
                start = process_time()
                if address.endswith("review/"):
                    assert client.post(address, {"topic": topic.pk}).status_code == 302
                else:
                    assert client.get(address).status_code == 200
                seconds.append(process_time() - start)
            print(f"{address:36}{1000 * median(seconds):6.1f} ms")


def main(folder: Path, step: int) -> None:
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    call_command("collectstatic", verbosity=0, interactive=False)
    links = thinned(folder / "dmoz-links.csv.gz", step)
    printed = StringIO()
    with timed("import_links"):
        call_command("import_links", links, stdout=printed)
    print(printed.getvalue().splitlines()[-1])
    with timed("retrain"):
        call_command("retrain")
    with timed("Browsing"):
        browse()


if __name__ == "__main__":
    with TemporaryDirectory() as data:
        os.environ.update(MYFREDDY_DATA=data, DJANGO_SETTINGS_MODULE="myfreddy.settings")
        os.environ.pop("DATABASE_URL", None)
        main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1)
