from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def run(db, uploads):
    """Run a command as typed, and return what it printed."""

    def run(*arguments):
        output = StringIO()
        call_command(*map(str, arguments), stdout=output)
        return output.getvalue()

    return run


@pytest.fixture
def load(run, tmp_path):
    """Import `text` as a file of items or of votes."""

    def load(what, text, *options, subject="Jokes", name="table.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return run(f"import_{what}", tmp_path / name, "--subject", subject, *options)

    return load


@pytest.fixture
def two_items(load):
    from content.models import Item

    load("items", "id,title,body\na,Cats,The cat left a review\nb,Rice,I cooked far too much rice")
    return list(Item.objects.order_by("pk"))
