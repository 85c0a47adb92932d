"""The screens of a party, used as a browser without JavaScript would."""

import time

from selectolax.lexbor import LexborHTMLParser

from participation.party.models import Party, Round
from tests.cast import client_of, visitor_behind


class Screen:
    def __init__(self, member=None, **defaults):
        self.client, self.member = client_of(member, **defaults), member
        self.visitor = visitor_behind(self.client, member)

    def host(self, subjects, **options):
        form = {"subject_ids": [each.pk for each in subjects], "length": 5, "with_captions": "on"}
        self.path = self.client.post("/party/", form | {"patience": 1} | options).url
        return Party.objects.get(code=self.path.split("/")[2])

    def join(self, party, name):
        self.path = party.get_absolute_url()
        return self.post("join", name=name)

    def look(self):
        reply = self.client.get(self.path)
        assert reply.status_code == 200
        return LexborHTMLParser(reply.text)

    def text(self, selector="main"):
        return " ".join(self.look().css_first(selector).text(separator=" ").split())

    def form(self):
        """The hidden fields of the question on their screen, or None."""
        fields = self.look().css(".party-turn input[type=hidden]")
        return {field.attrs["name"]: field.attrs["value"] for field in fields} or None

    @property
    def task(self):
        return (self.form() or {}).get("task")

    def answer(self, value, form=None):
        return self.post("answer", **(form or self.form()), value=value)

    def pick(self, words):
        [button] = [each for each in self.look().css(".party-picks button") if words in each.text()]
        return self.answer(button.attrs["value"])

    def press(self, move):
        seen = self.look().css_first("[name=seen]")
        return self.post("control", move=move, seen=seen.attrs["value"] if seen else "")

    def post(self, action, **form):
        reply = self.client.post(f"{self.path}{action}/", form, follow=True)
        assert reply.status_code == 200
        return reply.text


def joined(party, *names):
    phones = [Screen() for _ in names]
    for phone, name in zip(phones, names, strict=True):
        phone.join(party, name)
    return phones


def current_round():
    return Round.objects.latest("pk")


def run_out_of_time():
    Party.objects.exclude(deadline=None).update(deadline=time.time() - 1)


def skip_to_round(host, number):
    while current_round().number < number:
        host.press("skip")


def play_round(phones, *values):
    """Everyone guesses their own vote."""
    for phone, value in zip(phones, values, strict=True):
        while phone.task:
            phone.answer(value)
