from runtime.jobs import job
from voting import deleting, merging  # noqa: F401 (they declare jobs)
from voting.weighing import weigh_visitors


@job(lane="weighing", every=30)
def weigh() -> None:
    weigh_visitors()
