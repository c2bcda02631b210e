"""Draw one experiment's comparison of methods."""

from graphchorus.files import atomic
from graphchorus.report.comparison import Comparison, read_metrics
from graphchorus.report.figures import comparison_figure
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    comparisons = [Comparison(**entry) for entry in work.settings["comparisons"]]
    figure = comparison_figure(comparisons, read_metrics(work.inputs["metrics"]))
    with atomic(work.output) as partial:
        figure.savefig(partial, dpi=130)
