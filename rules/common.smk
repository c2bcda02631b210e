# The study, and how a rule looks its job up in it.

import atexit
import gc
from pathlib import Path

from graphchorus.common.errors import plain_errors
from graphchorus.common.files import load_json
from graphchorus.workflow.snakemake_state import SnakemakeState
from graphchorus.workflow.study import RUN, JobParameter, Study

# Searching a large plan for garbage, again and again and on exit, would take a quarter of the time.
gc.set_threshold(200_000)
atexit.register(gc.freeze)

with plain_errors():
    STUDY = Study(SnakemakeState(workflow), config)

FOLDER = "results/{stage}/{name}-{key}"
BENCHMARK = f"{FOLDER}/benchmark.tsv"
CACHED = STUDY.state.shares_cache
RUN_JOB = "exec > {log:q} 2>&1; {params.job.command} {resources.gpu} {threads}"


def spec(wildcards):
    with plain_errors():
        return STUDY.spec(wildcards.key)


def inputs(wildcards):
    """With those of the method that `choose_method` picks, if the job refits a winner."""
    job, refit = spec(wildcards), []
    if job.choice:
        choice = Path(checkpoints.choose_method.get(**job.choice).output[0]).parent / "choice.json"
        refit = job.alternatives[load_json(choice)["winner"]]
    # Its readers know a user's graph by its content, so reading it anew must not rerun them.
    return [ancient(f) if "import_graph/files-" in f else f for f in (*job.inputs, *refit)]


def job(wildcards, output):  # Snakemake does not track a parameter that takes `output`.
    return JobParameter(STUDY, wildcards.key)


def memory(wildcards, attempt):
    return spec(wildcards).cost.requested_mb * attempt


def minutes(wildcards, attempt):
    return spec(wildcards).cost.requested_minutes * attempt


def published(file):
    """Snakemake must not delete it before the job: it may be the user's, or the stamp that tells."""
    kind = file.rpartition(".")[2]
    category = {"html": "Report", "md": "Report", "png": "Figures", "csv": "Tables"}.get(kind)
    if category and Path(file).parent.name in (STUDY.plan.config.name, "figures"):
        return report(update(file), caption=f"captions/{kind}.rst", category=category)
    return update(file)


def report_of_a_paper(wildcards):
    from graphchorus.papers.writing import refuse_to_keep

    with plain_errors():
        refuse_to_keep(STUDY.plan.config.name)
    return STUDY.plan.summary.targets
