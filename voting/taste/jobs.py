from runtime.jobs import job
from voting.taste import similar, training


@job(lane="models", every=10, when=training.is_due)
def retrain_when_due() -> None:
    if training.is_due():
        training.retrain()


@job(lane="models", every=15, when=similar.member_tastes_are_stale)
def refresh_member_tastes() -> None:
    similar.refresh_member_tastes()
