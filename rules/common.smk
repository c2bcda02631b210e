# The study's plan, and how a rule looks its job up in it.
#
# A job's folder is results/<rule>/<name>-<key>. The key covers all that the result depends on, so
# reruns follow from paths alone and need nothing that Snakemake remembers.

import sys
import time
from contextlib import contextmanager
from pathlib import Path

from graphchorus.errors import InputError
from graphchorus.files import load_json
from graphchorus.launching.launchers import Launcher, Ticket
from graphchorus.study import console, devices
from graphchorus.study.jobs import RESULTS
from graphchorus.study.loading import study_values
from graphchorus.study.plan import Plan
from graphchorus.study.predictions import table_files


@contextmanager
def plain_errors():
    """Stop with the message alone, where Snakemake would add a traceback."""
    try:
        yield
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)


STARTED = time.time()
with plain_errors():
    PLAN = Plan(study_values(config, workflow.overwrite_configfiles))

# Jobs on this machine take turns with its GPU; a cluster hands out its own.
if "gpu" not in workflow.global_resources:
    workflow.register_resource("gpu", 1)


resource_scopes:
    gpu="local",


LAUNCHER = Launcher(PLAN.config.device, lambda: workflow.is_main_process and not workflow.dryrun)
RUN_STAGE = "{params.job.command} {resources.gpu} {input:q} {output:q} > {log:q} 2>&1"


wildcard_constraints:
    name=r"\w+",
    key="[0-9a-f]{16}",


def in_folder(rule, file):
    return f"{RESULTS}/{rule}/{{name}}-{{key}}/{file}"


def planned(wildcards):
    return PLAN.jobs[wildcards.key]


def job(wildcards, output):
    # Snakemake does not track a parameter whose function takes `output`.
    return Ticket(planned(wildcards), LAUNCHER)


def job_of(publication):
    return lambda wildcards, output: Ticket(publication.job, LAUNCHER)


def inputs(wildcards):
    return paths(planned(wildcards))


def paths(job):
    return [str(artifact) for artifact in job.inputs.values()]


def inputs_of_winner(wildcards):
    """A job's inputs, and those of the method that `choose_method` picks for it."""
    choosing = planned(wildcards).inputs["choice"].job
    choice = checkpoints.choose_method.get(name=choosing.name, key=choosing.key).output[0]
    winners = planned(wildcards).alternatives[load_json(Path(choice))["winner"]]
    return [*inputs(wildcards), *map(str, winners.values())]


def tables_of(rule):
    return [in_folder(rule, file) for file in (*table_files(rule), "notes.json")]


def cores(wildcards):
    return planned(wildcards).cost.threads


def memory(wildcards, attempt):
    return planned(wildcards).cost.requested_mb * attempt


def minutes(wildcards, attempt):
    return planned(wildcards).cost.requested_minutes * attempt


def gpus(wildcards):
    return int(planned(wildcards).gpu and devices.wants_gpu(PLAN.config.device))
