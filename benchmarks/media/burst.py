"""32 members post a large picture at once: the web processes' memory, and the wait for a vote.

python -m benchmarks.media.burst DATA
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import cycle
from pathlib import Path

import psutil
from PIL import Image

from tests.servers import Site, Voter

MEMBERS = 32
SIGN_IN = f"""
from django.test import Client
from content.models import Subject
from members.models import Member
subject = Subject.objects.get(slug="jokes")
subject.kinds = ["text", "picture"]
subject.save()
for number in range({MEMBERS}):
    client = Client()
    client.force_login(Member.objects.create_user(f"poster{{number}}"))
    print(client.cookies["sessionid"].value)
"""


def large_png():
    content = BytesIO()
    picture = Image.radial_gradient("L").resize((4750, 3570))
    Image.merge("RGBA", [picture] * 4).save(content, "PNG", compress_level=1)
    return content.getvalue()


def upload(member, title, content):
    form = {"subject": "jokes", "title": title, "anyway": "on"}
    form["csrfmiddlewaretoken"] = member.cookies["csrftoken"]
    url = f"{member.address}/add/"
    return member.post(url, form, files={"file": content}, allow_redirects=False).status_code


def measure(name, content, members, voter, processes):
    def megabytes():
        return sum(process.memory_info().rss for process in processes) // 10**6

    def vote():
        started = time.monotonic()
        voter.vote(next(items), 7).raise_for_status()
        return time.monotonic() - started

    items, waits, before = cycle(range(1, 21)), [], megabytes()
    peak = before
    with ThreadPoolExecutor(MEMBERS + 1) as pool:
        uploads = [
            pool.submit(upload, member, f"{name} {number}", content)
            for number, member in enumerate(members)
        ]
        voting = pool.submit(vote)
        while not all(each.done() for each in [*uploads, voting]):
            if voting.done():
                waits.append(voting.result())
                voting = pool.submit(vote)
            peak = max(peak, megabytes())
            time.sleep(0.02)
    waits = sorted([*waits, voting.result()])
    posted = sum(each.result() == 302 for each in uploads)
    print(
        f"{name}: {posted} posted. MB before, at the peak and after: {before}, {peak}, "
        f"{megabytes()}. {len(waits)} votes: median {waits[len(waits) // 2]:.2f} s, "
        f"longest {waits[-1]:.2f} s."
    )


def main(data):
    pictures = {"HEIC": (Path(data) / "media/iphone7.heic").read_bytes(), "PNG": large_png()}
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder) / "site", MYFREDDY_RATE_LIMITS="off", MYFREDDY_READ_PICTURES="off")
        with site.serving("--workers", "2") as url:
            members = []
            for session in site.run("shell", "-v0", "-c", SIGN_IN).stdout.split():
                members.append(Voter(url))
                members[-1].cookies["sessionid"] = session
            children = psutil.Process(site.process.pid).children()
            web = [child for child in children if "--multiprocessing-fork" in child.cmdline()]
            time.sleep(3)  # The processes load their caches.
            for number, (name, content) in enumerate([*pictures.items()] * 2, 1):
                measure(f"{number}. {name}", content, members, Voter(url), web)


if __name__ == "__main__":
    main(*sys.argv[1:])
