"""Starting and stopping an experiment."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from runtime import revisions
from runtime.refusals import Refusal
from voting.experiments.jobs import measure_experiment
from voting.experiments.models import EXPERIMENTS, Experiment


@transaction.atomic
def start(experiment: Experiment) -> None:
    revisions.advance(EXPERIMENTS)  # Its lock lets one start through at a time.
    if other := Experiment.objects.filter(running=True).exclude(pk=experiment.pk).first():
        raise Refusal(_("Only one experiment can run at a time. Stop “%s” first.") % other)
    draft = Experiment.objects.filter(pk=experiment.pk, started=None)
    draft.update(running=True, started=timezone.now())


@transaction.atomic
def stop(experiment: Experiment) -> None:
    Experiment.objects.filter(pk=experiment.pk, running=True).update(
        running=False, stopped=timezone.now()
    )
    measure_experiment.later(experiment.pk)
    revisions.advance(EXPERIMENTS)
