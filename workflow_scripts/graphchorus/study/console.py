"""What a run says at its start and at its end."""

from collections.abc import Iterable
from pathlib import Path

from graphchorus.stages.work import DONE
from graphchorus.study.jobs import Job
from graphchorus.study.plan import Plan


def outline(plan: Plan) -> str:
    """What the study is about to do."""
    lines = [f"The plan of {plan.config.name}:"]
    for experiment in plan.experiments:
        for dataset in experiment.datasets:
            size = f"{dataset.facts.nodes:,} nodes and {dataset.facts.edges:,} edges"
            lines += [
                f"  {experiment.name} on {dataset.title}, with {size}",
                f"    {experiment.protocol(dataset)}; seeds: {len(experiment.seeds)}",
                f"    {', '.join(experiment.recipes(dataset))}",
            ]
    return "\n".join([*lines, *(f"  {reason}" for reason in plan.skipped), ""])


def headline(report_folder: Path) -> str:
    """The summary's tables, and where the files are."""
    places = {
        "summary.md": "these tables, with the data and the protocol",
        "metrics.csv": "every score of every seed",
        "figures/": "a comparison of the methods in each experiment",
        "*/predicted_*": "likely missing links and labels, by name",
        "*/embeddings/": "vectors by node id",
    }
    found = [
        f"  {report_folder}/{place:15}{meaning}"
        for place, meaning in places.items()
        if any(report_folder.glob(place.rstrip("/")))
    ]
    tables = ""
    if (summary := report_folder / "summary.md").exists():
        results = summary.read_text(encoding="utf-8").partition("\n## Results\n")[2]
        tables = results.partition("\n## Data\n")[0]
    return "\n".join([tables, "The files:", *found, ""])


def failures(jobs: Iterable[Job], since: float) -> str:
    """The last words of each job that failed after the time `since`."""
    messages = []
    for job in jobs:
        log = Path(job.folder, "job.log")
        if log.exists() and log.stat().st_mtime >= since:
            lines = log.read_text(errors="replace").splitlines()
            if DONE not in lines:
                last = lines[-1] if len(lines) > 1 else "It was killed, perhaps for lack of memory."
                messages.append(f"\nError in {job.title}\n  {last}\n  The log is {log}")
    return "\n".join([*messages, ""])
