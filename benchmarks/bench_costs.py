"""Each job's expected and requested time and memory, against what it took in a real study.

Run as `python -m benchmarks.bench_costs [config.yaml]`. With a config it runs in the working
folder, where jobs that have finished before count with what they took then.
"""

import json
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import pandas as pd

from benchmarks.measuring import run_command
from graphchorus.workflow.loading import read_config
from tests.workflow.direct import planned

STUDY = """
effort: quick
datasets:
  cora: {builtin: cora}
"""
WORST = 5


def usages(config):
    run = run_command(["graphchorus", "run", config], Path())
    print(f"The whole command took {run.cpu:.0f} CPU seconds, and {run.wall:.0f} of waiting.")
    print(run.estimate)
    for step in planned({"name": config.stem} | read_config(config)).steps.values():
        if (path := Path(step.folder, "usage.json")).exists():
            used, cost = json.loads(path.read_text()), step.cost
            yield {
                "job": f"{step.stage}: {step.name}",
                "seconds": used["seconds"],
                "expected seconds": cost.seconds,
                "time / expected": used["seconds"] / cost.seconds,
                "time / requested": used["seconds"] / 60 / cost.requested_minutes,
                "memory / expected": used["peak_mb"] / cost.mem_mb,
                "memory / requested": used["peak_mb"] / cost.requested_mb,
            }


def report(jobs):
    took, expected = jobs[["seconds", "expected seconds"]].sum()
    close = jobs["time / expected"].between(1 / 2, 2).mean()
    print(f"{len(jobs)} jobs took {took:.0f} CPU seconds, and {expected:.0f} were expected.")
    print(f"{close:.0%} took between half and twice their expected time.")
    by_kind = jobs.groupby("job")
    for ratio in jobs.filter(like="/"):
        print(f"\nThe highest {ratio}:\n{_listed(by_kind[ratio].max().nlargest(WORST))}")
        if ratio.endswith("expected"):
            print(f"The lowest:\n{_listed(by_kind[ratio].min().nsmallest(WORST))}")
    if len(over := jobs["job"][jobs.filter(like="requested").max(axis=1) > 1].unique()):
        sys.exit(f"These took more than they request: {', '.join(over)}")


def _listed(ratios):
    return "\n".join(f"{ratio:7.2f}  {job}" for job, ratio in ratios.items())


def main():
    if sys.argv[1:]:
        return report(pd.DataFrame(usages(Path(sys.argv[1]))))
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("costs.yaml").write_text(STUDY)
        return report(pd.DataFrame(usages(Path("costs.yaml"))))


if __name__ == "__main__":
    main()
