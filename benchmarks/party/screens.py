"""Screens that ask what `static/party.js` asks, as often, and players who take human time."""

import asyncio
import json
import random
import re
import time
from collections import defaultdict
from urllib.parse import urlencode

# In seconds. The pauses are those of party.js.
WAITING_PAUSE, USUAL_PAUSE, BUSY_PAUSE, FULL_LOOK = 0.5, 1, 2, 10
THINKING = {"vote": (4, 15), "guess": (2, 5), "write": (15, 40), "pick": (5, 12)}
SECONDS_BETWEEN_ARRIVALS, STAGGER_SECONDS = 0.5, 20


class Connection:
    """HTTP over one socket. A client library would take the processor from the server."""

    def __init__(self, port):
        self.port, self.cookies, self.streams, self.turn = port, {}, None, asyncio.Lock()

    async def request(self, path, form=None):
        """The reply's `Location` and its text."""
        body = "" if form is None else urlencode(form, doseq=True)
        head = {
            "Host": f"127.0.0.1:{self.port}",
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            "X-Requested-With": "fetch",
        }
        if form is not None:
            head["X-CSRFToken"] = self.cookies["csrftoken"]
            head["Content-Type"] = "application/x-www-form-urlencoded"
            head["Content-Length"] = len(body)
        lines = [f"{'GET' if form is None else 'POST'} {path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in head.items()]
        async with self.turn:
            if not self.streams or self.streams[0].at_eof():
                self.streams = await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self.streams
            writer.write("\r\n".join([*lines, "", body]).encode())
            headers = (await reader.readuntil(b"\r\n\r\n")).decode()
            text = await reader.readexactly(int(_find(r"(?i)content-length: (\d+)", headers) or 0))
        assert headers[9] in "23", (path, headers)
        self.cookies |= re.findall(r"(?i)set-cookie: +([^=]+)=([^;]*)", headers)
        return _find(r"(?i)location: (\S+)", headers), text.decode()


class Screen(Connection):
    def __init__(self, port, party, *, is_host=False):
        super().__init__(port)
        self.party, self.is_host = party, is_host
        self.page, self.revision, self.answered = "", -1, None
        self.timer = None

    async def play(self):
        async with asyncio.TaskGroup() as self.tasks:
            self.show((await self.request(self.party.path))[1])
            self.poll_soon()
            await asyncio.Future()

    async def poll_after(self, pause):
        await asyncio.sleep(pause)
        self.timer = None
        counters = json.loads((await self.request(self.poll_path))[1])
        is_behind = counters["step"] > self.step
        if self.is_host:
            is_old = time.monotonic() - self.shown_at > FULL_LOOK
            is_behind = is_old or counters["revision"] > self.revision
        if is_behind or counters["due"]:
            self.show((await self.request(f"{self.party.path}state/"))[1])
        self.poll_soon()

    def poll_soon(self):
        is_waiting = " data-waiting" in self.page
        pause = WAITING_PAUSE if is_waiting else BUSY_PAUSE if self.task else USUAL_PAUSE
        if self.timer:
            self.timer.cancel()
        self.timer = self.tasks.create_task(self.poll_after(pause))

    def show(self, page):
        if (revision := int(_find(r'data-revision="(\d+)', page))) < self.revision:
            return
        self.page, self.revision, self.shown_at = page, revision, time.monotonic()
        self.step = int(_find(r'data-step="(\d+)', page))
        self.poll_path = _find(r'data-poll-url="([^"]+)', page)
        self.seen = _find(r'id="party-bar"[^>]*data-version="(\S+)', page)
        self.task = _find(r'name="task" value="(\w+)', page)
        round_id, phase = self.seen.split("-")
        if phase == "revealed":
            self.party.revealed[round_id].setdefault(self, self.shown_at)
        if self.is_host and phase == "awards":
            self.tasks.create_task(self.party.start())
        if self.task and self.answered != (self.seen, self.task):
            self.answered = self.seen, self.task
            self.tasks.create_task(self.answer(*self.answered))

    async def answer(self, seen, task):
        await asyncio.sleep(random.uniform(*THINKING[task]))
        value = random.randint(1, 10)
        if task == "pick":
            value = random.choice(re.findall(r'name="value" value="(\d+)', self.page) or [1])
        self.party.last_answer[seen.split("-")[0]] = time.monotonic()
        form = {"seen": seen, "task": task, "value": value}
        self.show((await self.request(f"{self.party.path}answer/", form))[1])
        self.poll_soon()


class Party:
    def __init__(self, port, phones):
        self.host = Screen(port, self, is_host=True)
        self.phones = [Screen(port, self) for _ in range(phones)]
        self.last_answer, self.revealed = {}, defaultdict(dict)

    async def play(self):
        await asyncio.sleep(random.uniform(0, STAGGER_SECONDS))
        _, page = await self.host.request("/party/")
        subjects = re.findall(r'name="subject_ids" value="(\d+)', page)
        options = {"subject_ids": subjects, "length": 15, "patience": 1, "with_captions": "on"}
        self.path, _ = await self.host.request("/party/", options)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.host.play())
            for number, phone in enumerate(self.phones):
                await phone.request(self.path)
                await phone.request(f"{self.path}join/", {"name": f"Player {number}"})
                tasks.create_task(phone.play())
                await asyncio.sleep(SECONDS_BETWEEN_ARRIVALS)
            await self.start()

    async def start(self):
        await self.host.request(f"{self.path}control/", {"move": "start"})

    def reveal_delays(self):
        """For each round, the seconds from sending the last answer to the last screen's reveal."""
        return [
            max(times.values()) - self.last_answer[round_id]
            for round_id, times in self.revealed.items()
            if len(times) > len(self.phones)
        ]


def play_parties(port, count, phones, seconds):
    """Returns every round's reveal delay."""
    parties = [Party(port, phones) for _ in range(count)]

    async def play():
        tasks = [asyncio.create_task(party.play()) for party in parties]
        failed, _ = await asyncio.wait(tasks, timeout=seconds, return_when="FIRST_EXCEPTION")
        for task in failed:
            task.result()

    asyncio.run(play())
    return [delay for party in parties for delay in party.reveal_delays()]


def _find(pattern, text):
    return (found := re.search(pattern, text)) and found[1]
