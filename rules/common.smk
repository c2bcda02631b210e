# The study, and the one rule from which all stages derive.
#
# A step's folder is results/<stage>/<name>-<key>. The key covers all that its result depends on, so
# reruns follow from paths alone. A job's output is the file of checksums that it writes last.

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


envvars:
    RUN,


wildcard_constraints:
    name=r"\w+",
    key="[0-9a-f]{16}",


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
    return [ancient(f) if "/import_graph/files-" in f else f for f in (*job.inputs, *refit)]


def job(wildcards, output):
    # Snakemake does not track a parameter whose function takes `output`.
    return JobParameter(STUDY, wildcards.key)


def memory(wildcards, attempt):
    return spec(wildcards).cost.requested_mb * attempt


def minutes(wildcards, attempt):
    return spec(wildcards).cost.requested_minutes * attempt


# The jobs on one machine take turns with its GPUs, which must not hold back a cluster.
resource_scopes:
    gpu="local",


rule step:
    """Run a job of the plan. A step that names no stage of its own runs here."""
    input:
        inputs,
    output:
        checksums=f"{FOLDER}/checksums.json",
    log:
        f"{FOLDER}/job.log",
    wildcard_constraints:
        stage="step",
    conda:
        "../envs/graphchorus.yaml"
    threads: lambda wildcards: STUDY.threads(wildcards.key)
    resources:
        mem_mb=memory,
        runtime=minutes,
        gpu=lambda wildcards: spec(wildcards).gpus,
    params:
        job=job,
    message:
        "{params.job.title}"
    shell:
        RUN_JOB


# Fit a method. Its files are declared, so that `--cache` can share them between folders.
use rule step as fit with:
    output:
        checksums=f"{FOLDER}/checksums.json",
        result=f"{FOLDER}/result.npz",
        notes=f"{FOLDER}/notes.json",
    wildcard_constraints:
        stage="fit",
