from runtime.jobs import job
from voting.taste import similar, training


@job(lane="models", every=10)
def retrain_when_due() -> None:
    if training.is_due():
        training.retrain()


@job(lane="models", every=15)
def refresh_member_tastes() -> None:
    similar.refresh_member_tastes()
