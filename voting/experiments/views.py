from datetime import timedelta

from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from voting.experiments import running
from voting.experiments.charts import arms_of, charts_of
from voting.experiments.jobs import measure_experiment
from voting.experiments.models import Experiment

FRESH_FOR = timedelta(minutes=1)

may_change = permission_required("experiments.change_experiment", raise_exception=True)


@require_safe
@staff_member_required
def experiments(request: HttpRequest) -> HttpResponse:
    found = Experiment.objects.defer("results").prefetch_related("arms")
    return render(request, "experiments/list.html", {"experiments": found})


@require_safe
@staff_member_required
def dashboard(request: HttpRequest, experiment_id: int) -> HttpResponse:
    experiment = get_object_or_404(Experiment, pk=experiment_id)
    if experiment.stopped and experiment.measured and experiment.measured < experiment.stopped:
        # Figures from before the stop must not pass for the final ones.
        experiment.results, experiment.measured = {}, None
    is_fresh = experiment.measured and timezone.now() - experiment.measured < FRESH_FOR
    # Also after it has stopped, since visitors may have opted out or been forgotten.
    if updating := bool(experiment.started and not is_fresh):
        measure_experiment.later(experiment.pk)
    arms = arms_of(experiment)
    context = {"experiment": experiment, "arms": arms, "charts": charts_of(arms)}
    return render(request, "experiments/dashboard.html", context | {"updating": updating})


@require_POST
@may_change
def start(request: HttpRequest, experiment_id: int) -> HttpResponse:
    experiment = get_object_or_404(Experiment, pk=experiment_id)
    running.start(experiment)
    return redirect(experiment)


@require_POST
@may_change
def stop(request: HttpRequest, experiment_id: int) -> HttpResponse:
    experiment = get_object_or_404(Experiment, pk=experiment_id)
    running.stop(experiment)
    return redirect(experiment)
