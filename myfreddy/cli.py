"""`myfreddy COMMAND`, which is also `manage.py COMMAND`."""

import io
import os
import signal
import sys

from runtime.startup import loading_modules

NEED_NO_MIGRATION = {
    "check", "collectstatic", "compilemessages", "help", "makemessages", "makemigrations",
    "migrate", "restore", "showmigrations", "translate", "version",
}  # fmt: skip
# SIGTERM stops these like Ctrl-C, so that they delete their unfinished files.
WRITE_DRAFTS = {"backup", "export"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "myfreddy.settings")
    # The matrices are small, and a thread per core in every process would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    escape_what_cannot_be_shown()
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError
    from django.db import DatabaseError, InterfaceError

    try:
        _run(sys.argv[1:])
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except (DatabaseError, InterfaceError) as error:
        _exit_unless_debugging(f"The database answered: {str(error).strip()}")
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        cause = error.strerror or str(error)
        _exit_unless_debugging(f"{error.filename}: {cause}" if error.filename else cause)
    except KeyboardInterrupt:
        sys.exit("Stopped.")


def escape_what_cannot_be_shown() -> None:
    """A name may hold what the terminal cannot show, such as Greek in a Western code page."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _run(arguments: list[str]) -> None:
    with loading_modules():
        import django
        from django.core.management import execute_from_command_line, get_commands

        django.setup()
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
        return
    if arguments in (["version"], ["--version"]):
        from importlib.metadata import version

        print(version("myfreddy"))
        return
    asks_for_help = not {"--help", "-h"}.isdisjoint(arguments)
    if arguments[0] in get_commands().keys() - NEED_NO_MIGRATION and not asks_for_help:
        from myfreddy.preparation import migrate, note_database

        migrate()
        note_database(even_beside_sqlite=arguments[0] in ("serve", "worker"))
    if arguments[0] in WRITE_DRAFTS:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    execute_from_command_line(["myfreddy", *arguments])


def _overview() -> str:
    from django.core.management import get_commands, load_command_class

    from runtime.commands import SiteCommand

    lines = ["Usage: myfreddy COMMAND [--help]", ""]
    for name, app in sorted(get_commands().items()):
        command = load_command_class(app, name)
        if isinstance(command, SiteCommand) or name == "createsuperuser":
            lines.append(f"  {name:<17}{command.help.splitlines()[0]}")
    return "\n".join([*lines, "", "Django's own commands work too: myfreddy help --commands"])


def _exit_unless_debugging(message: str) -> None:
    if "--traceback" in sys.argv:
        raise
    sys.exit(message)
