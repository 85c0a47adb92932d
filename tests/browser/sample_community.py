"""Gives every kind of page something to show. A new page's rows belong here."""

import io
import random
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.utils import timezone
from PIL import Image, ImageDraw

from content.comments.muting import set_blocked
from content.comments.writing import add_comment
from content.favourites.saving import set_favourite
from content.models import Item, Kind, Subject
from directory.listing import NewLink, suggest_link
from directory.topics import topic_at
from directory.views.browse import FIRST_LINKS
from members.models import Member
from members.tokens import create_token
from members.unclaimed import create_unclaimed
from members.visitors import change_preferences, store, visitor_of
from participation.imports.starter_pack import load_starter_pack
from participation.moderation.banning import ban
from participation.moderation.bursts import note_bursts
from participation.moderation.decisions import remove
from participation.moderation.models import Report
from participation.posting.submissions import Draft, post, prepare
from participation.reposts.check import flag_reposts
from tests.browser.sample_games import add_games
from tests.browser.sample_site import (
    CLAIM,
    LONG,
    MATURE,
    MEMBERS_OWN,
    NEWCOMER,
    PICTURE,
    SHORT,
    SOUND,
    TALL_STRIP,
    VIDEO,
    WIDE_STRIP,
)
from tests.cast import make_item, make_member, make_subject, make_visitor
from tests.content.media.samples import sound, video
from tests.members.actions import with_confirmed_address
from voting.ballot import cast
from voting.experiments.assignment import arm_of
from voting.experiments.measuring import measure
from voting.experiments.models import Experiment
from voting.experiments.observing import observe
from voting.experiments.running import start, stop
from voting.models import Vote


def fill():
    load_starter_pack()
    jokes = Subject.objects.get(slug="jokes")
    member = with_confirmed_address(make_member("member", approvals=10))
    moderator = make_member("moderator", is_moderator=True, is_staff=True, is_superuser=True)
    add_votes(jokes, [store(visitor_of(member)), store(visitor_of(moderator))])
    add_texts(jokes, member)
    set_favourite(store(visitor_of(member)), SHORT, saved=True)
    add_media()
    add_links(moderator)
    add_reposts(jokes)
    add_experiment(jokes)
    add_work_for_moderators(jokes, member, moderator)
    add_twin(member)
    add_games(member, moderator)
    add_invitations(member)
    make_subject("Nothing yet", position=100)
    ban(make_member("banned"), moderator, "Adverts, daily")
    EmailAddress.objects.create(pk=CLAIM, user=moderator, email="new@example.com")


def add_invitations(member):
    expires, author = timezone.now() + timedelta(days=7), create_unclaimed("Maria")
    member.invitations.create(key="friends", max_uses=5, expires=expires)
    member.invitations.create(key="personal", max_uses=1, expires=expires, author=author)
    Member.objects.create(pk=NEWCOMER + 100, username="Eleni", is_unclaimed=True)
    create_token(member, "Meme bot")


def add_twin(member):
    twin = store(visitor_of(make_member("twin")))
    change_preferences(twin, named_as_similar=True)
    for vote in Vote.objects.filter(visitor__member=member):
        cast(twin, vote.item, vote.value)


def add_votes(subject, voters):
    chance = random.Random(1)
    items = list(Item.objects.filter(subject=subject).order_by("pk")[:30])
    for voter in voters + [make_visitor() for _ in range(12)]:
        for item in chance.sample(items, 20):
            cast(voter, item, min(10, max(1, round(chance.gauss(4 + item.pk % 5, 2)))))


def add_texts(subject, member):
    verse = "The snail set out for the shop, and thought about lettuce all the way.\n"
    make_item(subject, "The lift", "My lift joke works on many levels.", pk=SHORT)
    make_item(subject, "The snail's errand", verse * 30 + "It was shut.", pk=LONG)
    make_item(subject, "After dark", "Two socks shared a dryer.", pk=MATURE, mature=True)
    make_item(subject, "My diet", "I gave up seconds.", pk=MEMBERS_OWN, uploader=member)


def add_media():
    oddments = make_subject("Oddments", kinds=Kind.values, position=99)
    for pk, title, file in (
        (PICTURE, "A tangerine", picture()),
        (TALL_STRIP, "A long way down", picture((600, 2400))),
        (WIDE_STRIP, "A long way across", picture((3000, 450))),
        (SOUND, "A mime", io.BytesIO(sound())),
        (VIDEO, "A flag", io.BytesIO(video(size=(640, 360), frames=3))),
    ):
        draft = Draft(title=title, description=f"{title}, at rest.", file=file)
        post(prepare(draft, convert_now=True), oddments, pk=pk)


def add_links(editor):
    topic = topic_at("Animals")
    for number in range(FIRST_LINKS + 1):
        address, title = f"https://example.com/cats/{number}", f"Cats in boxes, part {number + 1}"
        suggest_link(editor, NewLink(address, title, "They fit, so they sit.", topic.pk))


def add_reposts(subject):
    originals = Item.objects.filter(subject=subject).order_by("pk")[:3]
    retold = [make_item(subject, f"{item.title} again", item.body) for item in originals]
    flag_reposts([item.pk for item in retold])


def add_experiment(subject):
    experiment = Experiment.objects.create(name="Does curiosity pay?")
    for strategy in ("random", "curious"):
        experiment.arms.create(strategy=strategy)
    start(experiment)
    chance = random.Random(2)
    items = list(Item.objects.filter(subject=subject).order_by("pk")[:30])
    for visitor in [make_visitor() for _ in range(90)]:
        liking = 3 * (arm_of(visitor).strategy == "curious")
        for item in chance.sample(items, chance.randint(1, 3)):
            value = chance.randint(2, 7) + liking
            observe(visitor, item, value)
            cast(visitor, item, value)
    stop(experiment)
    measure(experiment)


def add_work_for_moderators(subject, member, moderator):
    newcomer, own = make_member("newcomer", pk=NEWCOMER), Item.objects.get(pk=MEMBERS_OWN)
    first = add_comment(own, moderator, "I gave up thirds.\nIt was a small sacrifice.")
    add_comment(own, member, "That makes it a fraction better, @moderator.", first.pk)
    add_comment(own, bore := make_member("bore", approvals=10), "Well, actually.")
    set_blocked(member, bore, blocked=True)
    Report.objects.create(visitor=make_visitor(), item=own, reason="stolen", note="It is my diet.")
    draft = Draft(title="A second tangerine", description="It has not moved.", file=picture())
    post(prepare(draft), Subject.objects.get(name="Oddments"), newcomer)
    add_comment(own, newcomer, "Can I have your seconds?")
    suggest_link(newcomer, NewLink("https://example.com/puns", "Puns by the kilo"))
    remove(add_comment(own, member, "Buy my diet book!"), moderator, "spam")
    pushed = Item.objects.filter(subject=subject).order_by("pk")[30]
    for _ in range(12):
        cast(make_visitor(), pushed, 10, network=1)
    note_bursts()


def picture(size=(900, 600)):
    image, file = Image.new("RGB", size, "skyblue"), io.BytesIO()
    ImageDraw.Draw(image).circle((450, 300), 200, "orange")
    image.save(file, "PNG")
    file.seek(0)
    return file
