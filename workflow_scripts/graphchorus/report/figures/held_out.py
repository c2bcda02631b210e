"""The picture that each kind of task calls for, from its held-out data."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from graphchorus.common.arrays import Floats
from graphchorus.evaluation.details import ANSWER_RANKS, LISTED_SHARES
from graphchorus.report.figures import style
from graphchorus.report.figures.captioned import CaptionedFigure, featured, mean_curves
from graphchorus.report.figures.lines import lines_figure
from graphchorus.report.figures.style import Legend, Styles
from graphchorus.report.results import Results

MOST_RELATIONS, MOST_DATES, MOST_POINTS = 15, 4, 600


def task_figures(results: Results, styles: Styles) -> Iterator[CaptionedFigure]:
    for figures in (_over_time, _hits_by_rank, _by_relation, _gains, _against_truth):
        yield from figures(results, styles)


def _over_time(results: Results, styles: Styles) -> Iterator[CaptionedFigure]:
    if len(cuts := results.details("cut")) < 2:
        return
    days = [cut.partition(" ")[0] for cut in cuts]
    dates = pd.Index(days if len({*days}) == len(days) else cuts, name="cut in time")
    # Seed 0 is the latest cut.
    scores = results.values("test").set_axis(dates).iloc[np.argsort([*results.splits])[::-1]]
    figure = lines_figure(scores, featured(results), styles, results.metric)
    most = MOST_DATES if len(scores.index[0]) <= 10 else 2
    places = np.arange(len(scores))[:: -(-len(scores) // most)]
    figure.axes[0].set_xticks(places, scores.index[places], fontsize=8.5)
    figure.axes[0].margins(x=0.12)
    caption = "Each cut's forecast, made from the rows before it and tested on those that followed."
    yield CaptionedFigure("Quality over time", caption, figure)


def _hits_by_rank(results: Results, styles: Styles) -> Iterator[CaptionedFigure]:
    if seeds := results.details("recall_by_rank"):
        ranks, y = results.details("list_ranks")[0], "recall"
        caption = "The share of a source's held-out links that its list holds, down to each rank."
    elif seeds := results.details("answers_by_rank"):
        ranks, y = ANSWER_RANKS, "filtered hits"
        caption = "How often a held-out triple's missing end is found, down to each rank."
    else:
        return
    curves = mean_curves(seeds, pd.Index(ranks, name="rank"))
    yield CaptionedFigure(
        "Hits by rank", caption, lines_figure(curves, featured(results), styles, y)
    )


def _by_relation(results: Results, styles: Styles) -> Iterator[CaptionedFigure]:
    if (table := results.by_relation()).empty:
        return
    sizes = table.groupby("relation", sort=False)["triples"].first() / len(results.splits)
    scores = table.pivot(index="relation", columns="method", values="filtered_mrr")
    shown, methods = sizes.head(MOST_RELATIONS), featured(results)
    labels = [f"{style.short(str(name), 24)} ({size:,.0f})" for name, size in shown.items()]
    which = "Each relation"
    if len(shown) < len(sizes):
        which = f"The {len(shown)} commonest of {len(sizes):,} relations"
    yield CaptionedFigure(
        "Quality by relation",
        f"{which}, with its number of test triples.",
        _dots_figure(scores.loc[shown.index, methods], labels, styles),
    )


def _dots_figure(scores: pd.DataFrame, labels: Sequence[str], styles: Styles) -> Figure:
    legend, rows = Legend([*map(style.short, scores.columns)]), np.arange(len(scores))
    left, height = style.inches(labels) + 0.2, max(0.22 * len(rows), 1)
    figure = Figure(figsize=(style.WIDTH, height + 0.6 + legend.height))
    panel = style.place(figure, left, 0.08, style.WIDTH - left - 0.2, height)
    panel.hlines(rows, 0, 1, style.GRID, lw=0.5, transform=panel.get_yaxis_transform(), zorder=0)
    handles = [
        panel.plot(100 * scores[m], rows, **styles[m]._replace(linestyle="")._asdict(), ms=5.5)[0]
        for m in scores.columns
    ]
    panel.set(ylim=(len(rows) - 0.4, -0.6), yticks=[])
    style.title_axes(panel, "filtered_mrr (%)", "")
    style.name_rows(panel, labels)
    legend.draw(figure, handles)
    return figure


def _gains(results: Results, styles: Styles) -> Iterator[CaptionedFigure]:
    if seeds := results.details("gains"):
        curves = mean_curves(seeds, pd.Index(100 * LISTED_SHARES, name="nodes checked (%)"))
        figure = lines_figure(curves, featured(results), styles, "members found", diagonal=True)
        caption = "What checking a list from its top finds of the held-out members"
        over = "" if results.details("sought") else ", on average over the classes"
        yield CaptionedFigure("Gains", f"{caption}{over}. The dotted diagonal is guessing.", figure)


def _against_truth(results: Results, styles: Styles) -> Iterator[CaptionedFigure]:
    if not (seeds := results.details("true_values")):
        return
    winner, true = results.winner, np.concatenate(seeds)[:MOST_POINTS]
    predicted = np.concatenate([own[winner] for own in results.details("predicted_values")])
    yield CaptionedFigure(
        "Predicted against true values",
        f"{len(true):,} predictions of {winner} for test nodes, whose values it never saw. "
        "On the dotted line they would be exact.",
        _scatter_figure(true, predicted[:MOST_POINTS], styles[winner].color),
    )


def _scatter_figure(true: Floats, predicted: Floats, colour: str) -> Figure:
    figure, panel = style.chart(Legend(), "true value", "predicted value", 3.2)
    panel.plot(true, predicted, "o", color=colour, alpha=0.5, markersize=3.5, markeredgewidth=0)
    ends = [min(true.min(), predicted.min()), max(true.max(), predicted.max())]
    panel.plot(ends, ends, ":", color=style.FAINT, linewidth=0.8)
    if ends[0] > 0 and ends[1] > 30 * np.median(true):
        panel.set(xscale="log", yscale="log")
        panel.minorticks_off()
    # Ticks must fit beside the axis's title, whatever the unit.
    for axis in (panel.xaxis, panel.yaxis):
        axis.set_major_formatter(EngFormatter(sep="") if np.abs(ends).max() >= 1e4 else "{x:g}")
    return figure
