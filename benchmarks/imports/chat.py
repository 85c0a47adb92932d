"""Import a chat's export through the admin in Chromium while people vote, against a folder.

    python -m benchmarks.imports.chat DATA_FOLDER [--memes N] [--messages N] [--read-pictures]

Each side gets a new site with one web process, a worker and the same voters. One takes the memes as
a folder, by `import_items`, and the other as a zipped Telegram export in which a fifth of the texts
are replies. Processor time is that of all the site's processes, less what the votes cost.
Needs Linux.
"""

import argparse
import itertools
import json
import os
import random
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil

from benchmarks.site.servers import running
from tests.browser.chromium import launched
from tests.chat_exports import liked, said, zipped
from tests.servers import Site, Voter, new_database

SET_UP = """
from django.test import Client
from members.models import Member
client = Client()
client.force_login(Member.objects.create_superuser("admin"))
print(client.session.session_key)
"""
AUTHORS = 300
VOTERS = 20
SECONDS_BETWEEN_VOTES = 0.5
MEGABYTE = 2**20


@dataclass
class Usage:
    web_seconds: float = 0
    other_seconds: float = 0
    memory: float = 0
    largest_process: float = 0
    waits: list[float] = field(default_factory=list)
    failed_votes: int = 0


def write_export(folder, data, memes, messages):
    """A meme that is used again gets other last bytes, so that it is converted again."""
    chance = random.Random(0)
    originals = itertools.cycle(sorted((data / "memes").iterdir()))
    words = " ".join(joke["body"] for joke in json.loads((data / "jokes/jokes.json").read_bytes()))
    words = words.split()
    (folder / "photos").mkdir(parents=True)
    with_photo = {1, *chance.sample(range(2, messages + 1), memes - 1)}
    written = []
    for number in range(1, messages + 1):
        start = chance.randrange(len(words) - 20)
        text = " ".join(words[start : start + chance.randint(2, 20)])
        message = said(number // 3, "", text, id=number, text_entities=[{"text": text}])
        author = chance.randrange(AUTHORS)
        message |= {"from": f"Friend {author}", "from_id": f"user{author}"}
        if number in with_photo:
            photo, name = number, f"photos/photo_{number}.jpg"
            (folder / name).write_bytes(next(originals).read_bytes() + number.to_bytes(4))
            caption = text if chance.random() < 0.3 else ""
            message |= {"photo": name, "text": caption, "reactions": liked(chance.randint(1, 20))}
        elif chance.random() < 0.2:
            message["reply_to_message_id"] = photo
        written.append(message)
    chat = {"name": "Memes", "type": "private_supergroup", "id": 1, "messages": written}
    (folder / "result.json").write_text(json.dumps(chat, indent=1))


@contextmanager
def site_with_voters(data, read_pictures):
    """Yields the site, its URL, the admin's session, and what it uses until the block ends."""
    with tempfile.TemporaryDirectory() as folder, new_database() as database_url:
        site = Site(
            Path(folder, "site"),
            database_url,
            MYFREDDY_RATE_LIMITS="off",
            MYFREDDY_READ_PICTURES="on" if read_pictures else "off",
        )
        site.run("import_items", data / "jester/items.csv", "--subject", "Jester")
        session = site.run("shell", "-c", SET_UP).stdout.split()[-1]
        with running(site) as server:
            url, usage, done = f"http://127.0.0.1:{server.port}", Usage(), threading.Event()
            voters = [Voter(url) for _ in range(VOTERS)]
            for voter in voters:
                vote(voter, Usage())
            wait_until_idle(server)
            before = seconds_used(server)
            threads = [
                threading.Thread(target=keep_voting, args=(voters, usage, done)),
                threading.Thread(target=watch_memory, args=(server, usage, done)),
            ]
            for thread in threads:
                thread.start()
            try:
                yield site, url, session, usage
            finally:
                done.set()
                for thread in threads:
                    thread.join()
            wait_until_idle(server)
            web, others = seconds_used(server) - before
            usage.web_seconds += web
            usage.other_seconds += others


def seconds_used(server):
    """By the web process, and by the rest with their children."""
    web, used = server.web_processes, np.zeros(2)
    for process in server.processes:
        with suppress(psutil.Error):
            used[int(process not in web)] += sum(process.cpu_times()[:4])
    return used


def wait_until_idle(server):
    """The worker's indexing and training belong to the cost."""
    used = -1
    while (now := seconds_used(server).sum()) - used > 0.15:
        used = now
        time.sleep(5)


def vote(voter, usage):
    item = voter.api("next", subject="jester")
    started = time.perf_counter()
    usage.failed_votes += not voter.vote(item["id"], random.randint(1, 10)).ok
    usage.waits.append(time.perf_counter() - started)


def keep_voting(voters, usage, done):
    turns = itertools.cycle(voters)
    while not done.wait(SECONDS_BETWEEN_VOTES):
        try:
            vote(next(turns), usage)
        except OSError:
            usage.failed_votes += 1


def watch_memory(server, usage, done):
    while not done.wait(2):
        usage.memory = max(usage.memory, server.megabytes())
        with suppress(psutil.Error, OSError):
            for process in server.processes:
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = int(status.partition("VmHWM:")[2].partition("kB")[0] or 0) / 1024
                usage.largest_process = max(usage.largest_process, peak)


def as_a_folder(export, data, read_pictures):
    with site_with_voters(data, read_pictures) as (site, _, _, usage):
        command = [*site.program, "import_items", export / "photos", "--subject", "Memes"]
        _, status, used = os.wait4(subprocess.Popen(command, env=site.environment).pid, 0)
        assert status == 0
        usage.other_seconds += used.ru_utime + used.ru_stime
    return usage


def in_the_browser(archive, data, read_pictures):
    with site_with_voters(data, read_pictures) as (_, url, session, usage):
        send_in_the_admin(url, session, archive)
    return usage


def send_in_the_admin(url, session, archive):
    """Returns when the import has ended."""
    with launched() as browser:
        page = browser.new_page()
        page.set_default_timeout(0)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        page.goto(f"{url}/admin/imports/upload/add/")
        page.set_input_files("[type=file]", archive)
        page.get_by_label("Publish this chat").check()
        page.get_by_role("button", name="Import").click()
        page.wait_for_selector("h2:text('Finished'), .errornote")
        print(page.inner_text("[role=status], .errornote"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--memes", type=int, default=3000)
    parser.add_argument("--messages", type=int, default=50_000)
    parser.add_argument("--read-pictures", action="store_true", help="as a site does by default")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        export = Path(scratch, "export")
        write_export(export, options.data, options.memes, options.messages)
        archive = zipped(export)
        print(f"The export has {archive.stat().st_size / MEGABYTE:.0f} MB.")
        folder = as_a_folder(export, options.data, options.read_pictures)
        chat = in_the_browser(archive, options.data, options.read_pictures)

    votes_cost = folder.web_seconds / len(folder.waits) * len(chat.waits)
    seconds = chat.other_seconds + max(chat.web_seconds - votes_cost, 0)
    print(f"folder  {folder.other_seconds:.1f} s of CPU")
    print(f"chat    {seconds:.1f} s of CPU, {seconds / folder.other_seconds:.2f} times as much")
    print(f"memory  {chat.memory:.0f} MB in all, {chat.largest_process:.0f} MB in one process")
    for name, usage in (("folder", folder), ("chat", chat)):
        median, slow, slowest = 1000 * np.percentile(usage.waits, [50, 99, 100])
        print(
            f"{name:7} {len(usage.waits):,} votes, {usage.failed_votes} failed; median "
            f"{median:.0f} ms, 99th percentile {slow:.0f} ms, slowest {slowest:.0f} ms"
        )


if __name__ == "__main__":
    main()
