from runtime.jobs import job
from runtime.limits import MINUTE
from runtime.pacing import delete_paced
from voting.experiments.models import Experiment, Observation


@job(lane="models")
def measure_experiment(experiment_id: int) -> None:
    from voting.experiments.measuring import measure

    if experiment := Experiment.objects.filter(pk=experiment_id).first():
        measure(experiment)


@job(every=30 * MINUTE)
def measure_what_runs() -> None:
    if experiment := Experiment.objects.filter(running=True).first():
        measure_experiment.later(experiment.pk)


@job(lane="models")
def discard_observations(arm_id: int) -> None:
    delete_paced(Observation.objects.filter(arm=arm_id))
