import pytest

from content.comments.mentions import members_named_in, with_mentions_linked
from content.comments.models import Comment
from content.comments.writing import add_comment, delete_comment
from content.models import Item, Status
from members.models import Member
from participation.accounts.erasure import erase_member
from participation.moderation.merging import merge
from tests.cast import client_of, make_item, make_member
from tests.participation.moderation.desk import Desk


@pytest.fixture
def item(jokes):
    return make_item(jokes)


@pytest.fixture
def ann(db):
    return make_member("ann", approvals=10)


def thread(item, member=None, query=""):
    return client_of(member).get(f"/i/{item.pk}/comments/{query}").text


def count(item):
    return Item.objects.get(pk=item.pk).comment_count


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Hi @ANN.", ["@ANN"]),
        ("(@ann), @ann.b... and @jr.", ["@ann", "@ann.b", "@jr."]),
        ("@Γιώργος @γιωργος @ΓΙΩΡΓΟΣ", ["@Γιώργος", "@γιωργος", "@ΓΙΩΡΓΟΣ"]),
        ("Έλα @Γιώργο, κι εσύ @Αλέξανδρε!", ["@Γιώργο", "@Αλέξανδρε"]),
        ("@Γιω\u0301ργος", ["@Γιω\u0301ργος"]),
        ("me@ann.b example.com/@ann @annie @ @@ann", []),
    ],
)
def test_mentions_are_found_as_people_type_them(db, text, linked):
    names = ["ann", "ann.b", "jr.", "Γιώργος", "Αλέξανδρος"]
    Member.objects.bulk_create(Member(username=name) for name in names)
    html = with_mentions_linked(text, members_named_in([text]))
    assert [part.split(">")[-1] for part in html.split("</a>")[:-1]] == linked


def test_a_comment_with_a_mention_stays_text(item, member, ann):
    add_comment(item, member, "<b>@ann</b>")
    assert '&lt;b&gt;<a href="/u/ann/">@ann</a>&lt;/b&gt;' in thread(item)


def test_a_reply_quotes_only_what_the_reader_may_see(item, member, ann, moderator):
    question = add_comment(item, ann, "Who is that?")
    assert f'name="reply" value="{question.pk}"' in thread(item, member, f"?reply={question.pk}")
    add_comment(item, member, "My cat", question.pk)
    assert thread(item).count("Who is that?") == 2
    Desk(moderator).decide(question, reason="spam")
    assert "Who is that?" not in thread(item, member, f"?reply={question.pk}")


def test_a_reply_to_what_has_gone_or_is_elsewhere_is_a_plain_comment(item, jokes, member, ann):
    elsewhere = add_comment(make_item(jokes), ann, "Hello")
    for number, parent in enumerate([elsewhere.pk, 999_999, "x", "9" * 30]):
        form = {"text": f"Answer {number}", "reply": parent}
        client_of(member).post(f"/i/{item.pk}/comments/add/", form)
    assert list(item.comments.values_list("parent", flat=True)) == [None] * 4


def test_a_reply_that_is_refused_stays_a_reply(item, member, ann):
    question = add_comment(item, ann, "Who?")
    form = {"text": "x" * 2001, "reply": question.pk}
    page = client_of(member).post(f"/i/{item.pk}/comments/add/", form).text
    assert f'name="reply" value="{question.pk}"' in page


def test_a_blocked_member_is_folded_away_for_the_blocker_alone(item, member, ann):
    add_comment(item, member, "Me", add_comment(item, ann, "Who is that?").pk)
    listed = client_of(member).post("/u/ann/block/", {"blocked": "yes"}, follow=True).text
    assert "<b>ann</b>" in listed
    assert "whom you blocked" in thread(item, member)
    assert "Reply to ann" not in thread(item, member)
    assert "whom you blocked" not in thread(item, ann)
    assert client_of(ann).post("/u/ann/block/", {"blocked": "yes"}).status_code == 400


def test_members_find_all_their_own_comments(item, jokes, member, ann):
    gone = make_item(jokes, "Removed title")
    add_comment(item, member, "First words")
    last = add_comment(gone, member, "Last words")
    add_comment(item, ann, "Not mine")
    Item.objects.filter(pk=gone.pk).change(status=Status.REMOVED)
    client = client_of(member)
    page = client.get("/my-comments/").text
    assert page.index("Last words") < page.index("First words")
    assert "Not mine" not in page
    assert "Removed title" not in page
    after = client.post(f"/comments/{last.pk}/delete/", {"from_mine": 1})
    assert after.url == "/my-comments/?page=1"


def test_the_count_is_that_of_the_published_comments(
    item, jokes, member, ann, newcomer, moderator, run_jobs
):
    repost, desk = make_item(jokes), Desk(moderator)
    first, waiting = add_comment(item, member, "Ha"), add_comment(item, newcomer, "Ho")
    add_comment(repost, ann, "Hee")
    item.save()
    assert count(item) == 1
    desk.decide(waiting, "approve")
    assert count(item) == 2
    merge(repost.pk, item.pk, moderator)
    assert count(item) == 3
    assert "3 comments" in client_of().get(item.get_absolute_url()).text
    desk.undo("merge")
    assert (count(item), count(repost)) == (2, 1)
    delete_comment(first)
    assert count(item) == 1
    erase_member(newcomer)
    run_jobs()
    assert (count(item), Comment.objects.count()) == (0, 1)
