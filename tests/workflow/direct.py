"""Running a plan's stages in this process, for tests of many studies rather than of Snakemake."""

import json
from importlib import import_module

from graphchorus.stages.work import Work
from graphchorus.workflow.checksums import seal
from graphchorus.workflow.dag import inputs_of, jobs_to_publish, path_of


def run_directly(plan):
    """Leave the same results and report in the working directory as the workflow would."""
    for job, outputs in jobs_to_publish(plan):
        run_job(job, outputs)


def run_job(job, outputs):
    work = work_of(job, outputs)
    import_module(f"graphchorus.stages.{job.stage}").run(work)
    if job.stage != "publish":
        seal(outputs)


def work_of(job, outputs):
    inputs = {name: path_of(artifact) for name, artifact in inputs_of(job).items()}
    return Work(json.loads(json.dumps(job.settings)), inputs, job.files, outputs[0])
