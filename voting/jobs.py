from members.models import Visitor
from runtime.jobs import job
from voting import deleting, merging  # noqa: F401 (they declare jobs)
from voting.weighing import weigh_visitors


@job(lane="weighing", every=30, when=Visitor.objects.filter(unweighed=True).exists)
def weigh() -> None:
    weigh_visitors()
