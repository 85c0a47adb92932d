"""Shows the messages of Jinja2 templates to `makemessages`, which cannot read them itself."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from jinja2.ext import extract_from_ast

from runtime.templating.environment import environment


def as_python(template: str) -> str:
    """A line of Python with a gettext call for each of the template's messages."""
    calls = extract_from_ast(environment().parse(template), babel_style=False)
    return "".join(f"{name}{texts!r}\n" for _line, name, texts in calls)


@contextmanager
def templates_as_python() -> Iterator[None]:
    """Keep a `.py` file of messages beside each template for the length of the block."""
    folder = settings.ASSETS / "templates"
    with ExitStack() as cleanup:
        for path in [*folder.rglob("*.html"), *folder.rglob("*.txt")]:
            if not path.is_relative_to(folder / "django"):
                messages = Path(f"{path}.py")
                cleanup.callback(messages.unlink, missing_ok=True)
                messages.write_text(as_python(path.read_text("utf-8")), "utf-8")
        yield
