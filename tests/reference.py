"""`make docs`: the reference pages, written from the types and the catalogue."""

from inspect import getdoc
from pathlib import Path

from graphchorus.graph.stats import GraphStats
from graphchorus.io.builtin.catalogue import catalogue
from graphchorus.io.builtin.download import LONGEST_WAIT, RETRIES
from graphchorus.io.sources import Requests
from graphchorus.tasks.base.config import ExperimentConfig, PredictConfig
from graphchorus.tasks.base.discovery import task_modules
from graphchorus.tasks.base.effort import LEVELS
from graphchorus.tasks.base.task import task_class
from graphchorus.workflow.config import StudyConfig
from graphchorus.workflow.reference import describe_methods, describe_settings

DOCS = Path(__file__).parents[1] / "docs"
PLAIN = GraphStats(nodes=0, edges=0, max_degree=0)
TASKS = {
    name: task_class(name)
    for name in sorted(task_modules(), key=lambda name: not task_class(name).by_default)
}
GENERATED = "<!-- Written by `make docs`. Edit the source, not this page. -->"


def settings_page():
    sections = {
        "The study": StudyConfig,
        "`predict`": PredictConfig,
        "A dataset, beside the keys of [your data](your-data.md)": Requests,
        "An experiment": ExperimentConfig,
        **{f"Link split `{kind}`": split for kind, split in TASKS["links"].splits.items()},
        **{f"Label split `{kind}`": split for kind, split in TASKS["node_ranking"].splits.items()},
    }
    parts = [
        f"## {title}\n\n{getdoc(settings)}\n\n{describe_settings(settings)}".strip()
        for title, settings in sections.items()
    ]
    splits = [f"| `{task}` | {', '.join(kind.splits)} |" for task, kind in TASKS.items()]
    metrics = [
        f"| `{task}` | {', '.join(kind.default_metrics)} | {', '.join(kind.known_metrics)} |"
        for task, kind in TASKS.items()
    ]
    efforts = [
        f"| `{task}` | {effort} | {level.seeds} | "
        f"{', '.join(kind.default_methods(effort, PLAIN))} |"
        for task, kind in TASKS.items()
        for effort, level in LEVELS.items()
    ]
    return [
        "# Settings",
        *parts,
        "## Tasks",
        "\n".join(["| Task | Kinds of split |", "|---|---|", *splits]),
        "## Metrics",
        "\n".join(["| Task | Default | All |", "|---|---|---|", *metrics]),
        "## Effort",
        "For `links`, a directed graph also gets `katz` and the control `reciprocity`. "
        "Two-mode graphs, forecasts and typed graphs have "
        "[their own methods](config.md#defaults-for-each-kind-of-graph) and "
        "metrics. For `edge_labels`, a column of labels also gets `boosted_edges`. "
        "A method that does not suit the graph's size or kind is "
        "[left out](config.md#effort). Without negatives, `node_ranking` has "
        "[fewer methods](chorus-labels.md#members-for-a-rare-class).",
        "\n".join(["| Task | Effort | Seeds | Methods |", "|---|---|--:|---|", *efforts]),
    ]


def datasets_page():
    rows = [
        f"| `{d.name}` | {d.about} | {d.stats.nodes:,} | {d.stats.edges:,} | {d.stats.features:,} "
        f"| {d.stats.classes} | {d.stats.public_splits} | {d.credit} | {d.licence} |"
        for d in catalogue().values()
    ]
    head = (
        "| Name | About | Nodes | Edges | Features | Classes | Public splits | Credit | Licence |"
    )
    return [
        "# Built-in datasets",
        "`lesmis`, `us_flights` and `planted` are embedded. "
        "The others are downloaded on first use, checked "
        "against their SHA-256, and read as undirected and unweighted, without self-loops or "
        "repeats, so some edge counts are below those usually quoted.",
        "`GRAPHCHORUS_MIRROR` names a folder or URL to use in place of the upstream addresses. It "
        "holds the files under the paths in `io/builtin/catalogue.yaml`. Downloads are tested "
        "against mirrors only, not against the upstream addresses.",
        f"A busy server or a broken transfer is tried {RETRIES} more times. A server's "
        f"`Retry-After` is waited for, up to {LONGEST_WAIT} seconds; a longer one stops the "
        "download at once, with a message.",
        "\n".join([head, "|---|---|--:|--:|--:|--:|--:|---|---|", *rows]),
    ]


def pages():
    parts = {
        "settings.md": settings_page(),
        "methods.md": ["# Methods", "`graphchorus methods` prints this page.", describe_methods()],
        "datasets.md": datasets_page(),
    }
    return {name: "\n\n".join([GENERATED, *page]) + "\n" for name, page in parts.items()}


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, encoding="utf-8")
