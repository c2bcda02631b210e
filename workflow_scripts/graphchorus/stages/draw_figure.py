"""Draw one experiment's comparison of methods, or one of its sweeps."""

from graphchorus.files import atomic
from graphchorus.report.comparison import Comparison, read_metrics
from graphchorus.report.figures import comparison_figure, sweep_figure
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    comparisons = [Comparison(**entry) for entry in work.settings["comparisons"]]
    metrics = read_metrics(work.inputs["metrics"])
    if sweep := work.settings.get("sweep"):
        figure = sweep_figure(comparisons, metrics, {name: dict(point) for name, point in sweep})
    else:
        figure = comparison_figure(comparisons, metrics)
    with atomic(work.output) as partial:
        figure.savefig(partial, dpi=130)
