from content.models import Subject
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
