from selectolax.lexbor import LexborHTMLParser

from content.models import Subject
from directory.models import Link
from tests.cast import client_of, make_item, make_member, make_subject


def test_only_an_empty_subject_can_be_deleted(jokes):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    make_item(jokes), make_item(jokes)
    for subject in (make_subject("Empty"), jokes):
        reply = admin.post(f"/admin/content/subject/{subject.pk}/delete/", {"post": "yes"})
    assert "Jokes: 2 items" in reply.text
    assert list(Subject.objects.all()) == [jokes]


def test_the_sidebar_marks_the_open_list(db):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    for address in ("/admin/content/item/", "/admin/members/member/"):
        assert f'<a href="{address}" aria-current="page">' in admin.get(address).text


def test_a_row_is_ticked_by_its_own_id_and_named_safely(db):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    link = Link.objects.create(url="https://example.com/", key=1, title='<b>"{pk}"')
    page = LexborHTMLParser(admin.get("/admin/directory/link/").text)
    box = page.css_first("input[name=_selected_action]").attributes
    assert box["value"] == str(link.pk)
    assert box["aria-label"].endswith('<b>"{pk}"')
    assert page.css_first("#result_list tbody th a").attributes["href"] == (
        f"/admin/directory/link/{link.pk}/change/"
    )


def test_a_form_shows_each_error_by_its_field(jokes):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    reply = admin.post("/admin/content/subject/add/", {"name": "Jokes", "position": "0"})
    page = LexborHTMLParser(reply.text)
    assert "already exists" in page.css_first(".field-name .errorlist").text()
    assert page.css_first(".field-name label").attributes["for"] == "id_name"
    assert not page.css(".field-position .errorlist")


def test_each_admin_logs_out_with_their_own_token(db):
    for name in ("first", "second"):
        admin = client_of(make_member(name, is_staff=True), enforce_csrf_checks=True)
        [token] = LexborHTMLParser(admin.get("/admin/").text).css("[name=csrfmiddlewaretoken]")
        admin.post("/admin/logout/", {"csrfmiddlewaretoken": token.attributes["value"]})
        assert admin.get("/admin/").status_code == 302


def test_items_are_filtered_by_subject(jokes):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    make_item(jokes, title="Frog"), make_item(make_subject("Sayings"), title="Haste")
    page = LexborHTMLParser(admin.get("/admin/content/item/").text)
    [link] = [link for link in page.css("#changelist-filter a") if link.text() == "Sayings"]
    rows = LexborHTMLParser(admin.get(f"/admin/content/item/{link.attributes['href']}").text)
    assert [cell.text() for cell in rows.css(".field-title")] == ["Haste"]


def test_each_label_of_a_form_with_inlines_names_a_field_of_its_own(db):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    page = LexborHTMLParser(admin.get("/admin/experiments/experiment/add/").text)
    targets = [label.attributes["for"] for label in page.css("#experiment_form label[for]")]
    assert len(targets) == len(set(targets)) > 0
    assert all(page.css_first(f"#{target}") for target in targets)


def test_a_subject_cannot_differ_from_another_only_in_case_or_accents(jokes):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    make_subject("Ανέκδοτα")
    for name in ("jokes", "ΑΝΕΚΔΟΤΑ"):
        typed = {"name": name, "language": "en", "kinds": "text", "position": "0"}
        assert "already exists" in admin.post("/admin/content/subject/add/", typed).text
    assert Subject.objects.count() == 2


def test_an_item_cannot_be_emptied_or_put_where_its_kind_is_not_taken(jokes):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    text, picture = make_item(jokes), make_item(make_subject("Memes"), kind="picture")
    for item, error in ((text, "needs its text"), (picture, "does not take")):
        typed = {"subject": jokes.pk, "title": "Title", "body": " "}
        assert error in admin.post(f"/admin/content/item/{item.pk}/change/", typed).text


def test_the_search_ignores_greek_case_and_accents(jokes):
    admin = client_of(make_member("admin", is_staff=True, is_superuser=True))
    make_item(jokes, title="Ο Τοτός"), make_item(jokes, title="Η γάτα")
    rows = LexborHTMLParser(admin.get("/admin/content/item/", {"q": "ΤΟΤΟΣ"}).text)
    assert [cell.text() for cell in rows.css(".field-title")] == ["Ο Τοτός"]
