from django.db.models import Count

from content.models import Item, Kind, Subject
from directory.models import Topic
from members.models import Member, Visitor
from participation.imports.starter_pack import read_pack


def test_the_pack_loads_whole_and_filed_once_and_leaves_no_trace(run):
    run("starter_pack", "load")
    sizes = dict(Subject.objects.annotate(size=Count("items")).values_list("name", "size"))
    assert sizes == {part["subject"]: len(part["items"]) for part in read_pack()}
    least = {"Jokes": 200, "Ανέκδοτα": 150, "Sayings": 90, "Ατάκες": 90}
    assert all(sizes[name] >= size for name, size in least.items())
    assert Subject.objects.first().slug == "jokes"
    for language in ("en", "el"):
        subjects = Subject.objects.filter(language=language)
        assert {kind for subject in subjects for kind in subject.kinds} == set(Kind.values)
    assert Item.objects.published().filter(filing__topic__isnull=False).count() == sum(
        sizes.values()
    )
    assert not Topic.objects.filter(translations={}).exists()
    assert not Member.objects.exists()
    assert not Visitor.objects.exists()

    assert run("starter_pack", "load") == "Added 0 items.\n"
    run("starter_pack", "remove")
    assert not any(model.objects.exists() for model in (Item, Subject, Topic))
