from runtime.jobs import job
from voting.weighing import weigh_visitors


@job(lane="weighing", every=30)
def weigh() -> None:
    weigh_visitors()
