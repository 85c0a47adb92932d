"""Reposts and removed files are noticed, also where only the worker sees their picture."""

import pytest

from content.models import Item, Status
from participation.reposts.models import Suspicion
from tests.cast import client_of, make_member
from tests.content.media.samples import saved, video
from tests.drawings import drawing
from tests.participation.moderation.desk import Desk, fresh
from tests.participation.posting.uploading import uploaded

FILES = {
    "picture": lambda: saved(drawing(1), "PNG"),
    "huge picture": lambda: saved(drawing(1).resize((5000, 3750), 0), "PNG", compress_level=1),
    "video": lambda: video("libx265", picture=drawing(1), size=(400, 300), frames=3),
}
CONVERTED = ["huge picture", "video"]


@pytest.fixture
def desk(moderator):
    return Desk(moderator)


@pytest.mark.parametrize("kind", CONVERTED)
def test_the_member_and_the_moderators_learn_of_a_converted_repost(author, desk, run_jobs, kind):
    original = uploaded(desk.client, FILES["picture"](), title="First")
    repost = uploaded(author, FILES[kind]())
    assert repost.is_converting
    run_jobs()
    warning = f'<a href="/i/{original.pk}/">It looks like an earlier item.</a>'
    assert warning in author.get("/me/").text
    assert list(Suspicion.objects.open().values_list("item", "original")) == [
        (repost.pk, original.pk)
    ]
    Item.objects.filter(pk=original.pk).change(status=Status.WAITING)
    assert warning not in author.get("/me/").text


@pytest.mark.parametrize("kind", FILES)
def test_what_was_removed_waits_and_both_sides_are_told_why(author, desk, run_jobs, kind):
    spammer = client_of(make_member("spammer", approvals=10))
    desk.decide(uploaded(spammer, FILES["picture"](), title="First"), reason="spam")
    again = uploaded(author, FILES[kind]())
    run_jobs()
    assert fresh(again).status == Status.WAITING
    assert "looks like one that was removed" in author.get("/inbox/").text
    assert "a moderator removed before" in desk.client.get("/moderation/").text
    desk.decide(again, "approve")
    assert fresh(again).is_published


def test_a_video_that_was_removed_before_its_conversion_cannot_come_back(author, desk, run_jobs):
    desk.decide(uploaded(author, FILES["video"](), title="First"), reason="spam")
    run_jobs()
    again = uploaded(author, FILES["video"]())
    run_jobs()
    assert fresh(again).status == Status.WAITING
