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


def _rename(apps: Apps, new_names: dict[str, str]) -> None:
    jobs = apps.get_model("runtime", "QueuedJob").objects
    for queued in jobs.filter(name__in=new_names):
        name = new_names[queued.name]
        key = hashlib.sha256(f"{name}{json.dumps(queued.arguments)}".encode()).hexdigest()
        jobs.filter(key=key).delete()
        jobs.filter(pk=queued.pk).update(name=name, key=key)
