# The study's plan, and how a rule looks its job up in it.
#
# A job's folder is results/<rule>/<name>-<key>. The key covers all that the result depends on, so
# reruns follow from paths alone and need nothing that Snakemake remembers.

import atexit
import gc
import sys
from contextlib import contextmanager
from pathlib import Path

from graphchorus.common.errors import InputError, explain
from graphchorus.common.files import load_json
from graphchorus.workflow.launcher import Launcher, Ticket, uses_conda
from graphchorus.steps.keys import use_versions_of
from graphchorus.steps.step import RESULTS
from graphchorus.workflow.loading import origin_of, study_values
from graphchorus.workflow.packaged import workflow_folder
from graphchorus.workflow.plan import Plan
from graphchorus.study.predictions import table_files


@contextmanager
def plain_errors():
    """Stop with the message alone, where Snakemake would add a traceback."""
    try:
        yield
    except (InputError, OSError) as error:
        print(f"Error: {explain(error)}", file=sys.stderr)
        sys.exit(1)


# Searching a large plan for garbage, again and again and on exit, would take a quarter of the time.
gc.set_threshold(200_000)
atexit.register(gc.freeze)

if uses_conda(workflow):
    use_versions_of(workflow_folder() / "envs" / "graphchorus.yaml")

# The config files of a workflow that uses this one as a module are not the study's.
IS_MODULE = not workflow.modifier.is_main_snakefile()
CONFIG_FILES = [] if IS_MODULE else workflow.overwrite_configfiles
with plain_errors():
    STUDY = study_values(config, CONFIG_FILES)
    PLAN = Plan(
        STUDY, origin=origin_of(config, [workflow.main_snakefile] if IS_MODULE else CONFIG_FILES)
    )
    LAUNCHER = Launcher(workflow, PLAN.config.device)

RUN_STAGE = "exec > {log:q} 2>&1; {params.job.command} {resources.gpu} {input:q} {output:q}"


wildcard_constraints:
    name=r"\w+",
    key="[0-9a-f]{16}",


def in_folder(rule, file):
    return f"{RESULTS}/{rule}/{{name}}-{{key}}/{file}"


def planned(wildcards):
    if wildcards.key not in PLAN.jobs:
        # A cluster's nodes plan the study again.
        sys.exit("Error: The study has no such job. Did its config, data or code change meanwhile?")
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


def files_of(rule):
    """The outputs of a rule that runs once, and whose files the summary's plan names."""
    files = PLAN.summary.job.inputs.values()
    return [in_folder(rule, each.file) for each in files if each.job.rule == rule]


def published(publication):
    """Its stamp, then its files. Snakemake must not delete those first: one may be the user's."""
    stamp, *files = publication.files
    return [stamp, *map(update, files)]


def captioned(file):
    """The file, marked for `snakemake --report` if its kind has a caption."""
    kind = file.rpartition(".")[2]
    categories = {"html": "Report", "md": "Report", "png": "Figures", "csv": "Tables"}
    if kind not in categories:
        return file
    return report(file, caption=f"captions/{kind}.rst", category=categories[kind])


def report_of_a_paper(wildcards):
    from graphchorus.papers.records import record_of
    from graphchorus.papers.writing import revision

    # Refuse before the study runs, not after.
    with plain_errors():
        record_of(PLAN.config.name)
        revision(workflow_folder())
    return PLAN.summary.files


def cores(wildcards):
    return planned(wildcards).cost.threads


def memory(wildcards, attempt):
    return planned(wildcards).cost.requested_mb * attempt


def minutes(wildcards, attempt):
    return planned(wildcards).cost.requested_minutes * attempt


def gpus(wildcards):
    return LAUNCHER.gpus(planned(wildcards))
