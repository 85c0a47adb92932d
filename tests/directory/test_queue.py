import pytest

from directory.filing import file_items
from directory.jobs import keep_filing
from directory.models import FiledBy, Filing, Review, Topic
from directory.suggesting import suggest_topics
from tests.cast import client_of, make_item

QUEUE = "/topics/queue/"


@pytest.fixture
def items(topics, jokes):
    made = [make_item(jokes, text, "") for text in ("kitten purr milk", "kitten purr bone")]
    keep_filing()
    return made


def test_the_least_certain_comes_first_with_the_words_behind_the_choice(editor, items):
    page = editor.get(QUEUE)
    assert page.context["document"].item == items[1]
    assert "<mark>kitten</mark>" in page.text
    assert "<mark>bone</mark>" in page.text
    assert editor.get(QUEUE, {"skip": 1}).context["document"].item == items[0]
    assert editor.get(QUEUE, {"skip": 2}).url == QUEUE


def test_stop_words_count_but_are_not_given_as_reasons(editor, topics, jokes):
    file_items({make_item(jokes, "By the moon", "").pk: topics.space.pk for _ in range(4)})
    item = make_item(jokes, "By the comet", "")
    keep_filing()
    page = editor.get(f"/topics/item/{item.pk}/review/")
    assert page.context["options"][0].words == ["comet"]
    guess = suggest_topics("by the")[0]
    assert (guess.path, guess.words) == ("Space", [])


def test_one_button_confirms_and_a_typed_path_corrects(editor, items, topics):
    page = editor.get(QUEUE)
    page = editor.post(page.context["action"], {"path": "animals/dogs"}, follow=True)
    assert page.context["last_url"] == f"/topics/item/{items[1].pk}/review/"
    choice = {"topic": page.context["options"][0].topic_id}
    assert "Everything is checked" in editor.post(page.context["action"], choice, follow=True).text
    assert [item.filing.topic for item in items] == [topics.cats, topics.dogs]
    reviewed = Topic.objects.filter(reviewed=1).values_list("name", "reviewed_right")
    assert dict(reviewed) == {"Cats": 1, "Dogs": 0}


def test_an_editor_can_keep_an_item_out_for_good(editor, items):
    editor.post(f"/topics/item/{items[0].pk}/review/", {"keep_out": "yes"})
    keep_filing()
    assert (items[0].filing.topic, items[0].filing.filed_by) == (None, FiledBy.EDITOR)


@pytest.mark.parametrize(
    "fields", [{}, {"topic": 10**30}, {"topic": "x"}, {"path": "Nowhere"}, {"path": "\x00"}]
)
def test_a_bad_decision_is_explained_and_changes_nothing(editor, items, fields):
    page = editor.post(f"/topics/item/{items[0].pk}/review/", fields)
    assert (page.status_code, "errorlist" in page.text) == (400, True)
    assert items[0].filing.filed_by == FiledBy.MACHINE


def test_anyone_can_say_wrong_topic_which_moves_nothing_but_heads_the_queue(
    client, editor, items, topics
):
    filing = Filing.objects.filter(topic=topics.space).first()
    address = f"/topics/item/{filing.pk}/dispute/"
    assert "is filed under Space" in client.get(address).text
    client.post(address, {"topic": topics.dogs.pk})
    filing.refresh_from_db()
    assert (filing.topic, filing.review) == (topics.space, Review.DISPUTED)
    page = editor.get(QUEUE)
    assert page.context["document"] == filing
    assert [option.path for option in page.context["options"][:2]] == ["Space", "Animals/Dogs"]


def test_saying_wrong_topic_is_rate_limited(client, items):
    address = f"/topics/item/{items[0].pk}/dispute/"
    assert 429 in {client.post(address).status_code for _ in range(61)}


def test_the_chart_shows_each_topics_accuracy(editor, topics):
    page = editor.get("/topics/accuracy/")
    assert page.context["totals"]["held_out__sum"] == 3
    assert "<meter" in page.text


def test_only_editors_get_in(client, member, items):
    for address in (QUEUE, "/topics/accuracy/", f"/topics/item/{items[0].pk}/review/"):
        assert client.get(address).status_code == 302
        assert client_of(member).get(address).status_code == 403
