"""Migration operations for queued jobs. Released migrations import this module, so keep it."""

import hashlib
import json

from django.apps.registry import Apps
from django.db.migrations import RunPython


def rename_jobs(new_names: dict[str, str]) -> RunPython:
    """Point queued calls at jobs that have moved, given as {old dotted path: new one}.

    The migration must depend on `runtime`'s first.
    """
    old_names = {new: old for old, new in new_names.items()}
    return RunPython(
        lambda apps, editor: _rename(apps, new_names), lambda apps, editor: _rename(apps, old_names)
    )


def queue_job(apps: Apps, name: str, *arguments: object) -> None:
    """Leave work that needs today's code to the worker."""
    call = {"name": name, "arguments": list(arguments), "due_at": 0}
    apps.get_model("runtime", "QueuedJob").objects.update_or_create(
        key=_key(name, list(arguments)), defaults=call
    )


def _key(name: str, arguments: list[object]) -> str:
    return hashlib.sha256(f"{name}{json.dumps(arguments)}".encode()).hexdigest()


def _rename(apps: Apps, new_names: dict[str, str]) -> None:
    jobs = apps.get_model("runtime", "QueuedJob").objects
    for queued in jobs.filter(name__in=new_names):
        name = new_names[queued.name]
        key = _key(name, queued.arguments)
        jobs.filter(key=key).delete()
        jobs.filter(pk=queued.pk).update(name=name, key=key)
