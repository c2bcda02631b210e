"""A kept run's figures, drawn from its CSV files alone."""

from collections.abc import Iterator, Sequence
from math import ceil

import pandas as pd
from matplotlib.figure import Figure

from graphchorus.common.files import save_bytes
from graphchorus.papers.claims import matching
from graphchorus.papers.records import PIECE, Record
from graphchorus.report.figures import style
from graphchorus.report.figures.lines import lines_figure
from graphchorus.report.figures.rankings import Scores, ranking_figure
from graphchorus.report.figures.style import Styles
from graphchorus.report.figures.sweeps import Sweep, sweep_figure
from graphchorus.tasks.base.task import AnyTask
from graphchorus.workflow.descriptions import describe_sweeps
from graphchorus.workflow.plan import Plan

MOST_ACROSS = 4
Figures = Iterator[tuple[str, Figure]]


def draw_figures(record: Record) -> None:
    """Replace the record's figures. Each says which seeds it stands on."""
    folder = record.folder / "figures"
    drawn = {f"{name}.png": style.render(figure, "png") for name, figure in figures(record)}
    for stale in folder.glob("*.png"):
        stale.unlink()
    for name, image in drawn.items():
        save_bytes(folder / name, image)


def figures(record: Record) -> Figures:
    experiments = {each.name: each for each in Plan(record.ran).experiments}
    groups = record.metrics.groupby("experiment", sort=False)["method"].unique()
    styles, wanted = style.styles([list(group) for group in groups]), record.paper.figures
    for name in matching([*experiments], wanted.rankings):
        yield name, _ranking(record.metrics, experiments[name], styles)
    for name in matching([*experiments], wanted.sweeps):
        yield from _sweeps(record.metrics, experiments[name])
    if shares := [experiments[name] for name in matching([*experiments], wanted.shares)]:
        yield from _by_share(record.metrics, shares, styles)
    if wanted.curves:
        yield from _convergence(record.curves, styles)


def _values(
    metrics: pd.DataFrame, experiment: str, dataset: str, metric: str, part: str = "test"
) -> pd.DataFrame:
    """Seeds × methods, in the study's order."""
    place = metrics[["experiment", "dataset", "metric", "part"]]
    rows = metrics[(place == [experiment, dataset, metric, part]).all(axis=1)]
    table: pd.DataFrame = rows.pivot(index="seed", columns="method", values="value")
    return table.reindex(columns=rows["method"].unique())


def _ranking(metrics: pd.DataFrame, experiment: AnyTask, styles: Styles) -> Figure:
    metric = experiment.metrics[0]
    panels = [
        Scores(dataset.name, _values(metrics, experiment.name, dataset.name, metric))
        for dataset in experiment.datasets
    ]
    across = ceil(len(panels) / ceil(len(panels) / MOST_ACROSS))
    rows = [panels[k : k + across] for k in range(0, len(panels), across)]
    heading = f"{experiment.name}: test {metric} (%), {len(experiment.seeds)} seeds"
    return ranking_figure(rows, styles, heading)


def _sweeps(metrics: pd.DataFrame, experiment: AnyTask) -> Figures:
    metric = experiment.metrics[0]
    sweeps = [
        Sweep(
            f"{dataset.name}, {len(experiment.seeds)} seeds",
            _values(metrics, experiment.name, dataset.name, metric),
            _values(metrics, experiment.name, dataset.name, metric, "valid"),
        )
        for dataset in experiment.datasets
    ]
    for variant, points in describe_sweeps(experiment).items():
        grid = {name: dict(parameters) for name, parameters in points}
        yield f"{experiment.name}-{variant}", sweep_figure(sweeps, grid, metric)


def _by_share(metrics: pd.DataFrame, experiments: Sequence[AnyTask], styles: Styles) -> Figures:
    """Experiments that differ only in the share of labels that trains."""
    first = experiments[0]
    shares = [f"{(each.config.split or {})['train']:.0%}" for each in experiments]
    for dataset in first.datasets:
        index = pd.Index(
            shares, name=f"labels that train ({dataset.name}, {len(first.seeds)} seeds)"
        )
        for metric in first.metrics:
            means = [_values(metrics, e.name, dataset.name, metric).mean() for e in experiments]
            lines = pd.DataFrame(means, index)
            name = f"{first.config.task}-{dataset.name}-{metric}"
            yield name, lines_figure(lines, [*lines.columns], styles, metric)


def _convergence(curves: pd.DataFrame, styles: Styles) -> Figures:
    """The first seed's, since seeds stop at different epochs and their mean would jump there."""
    seed = curves["seed"].min()
    for (experiment, dataset), rows in curves[curves["seed"] == seed].groupby(PIECE):
        methods = [*rows["method"].unique()]
        values = rows.pivot(index="epoch", columns=["curve", "method"], values="value")
        values = values.rename_axis(f"epoch ({dataset}, seed {seed}, the pairs that stop training)")
        losses, errors = (values.xs(name, axis=1) for name in ("valid_loss", "valid_error"))
        for y, lines in {"loss": losses, "accuracy": 1 - errors}.items():
            figure = lines_figure(pd.DataFrame(lines), methods, styles, y)
            figure.axes[0].locator_params("x", integer=True)
            if y == "loss":
                figure.axes[0].set_ylabel("cross-entropy × 100")
            yield f"{experiment}-{dataset}-{y}", figure
