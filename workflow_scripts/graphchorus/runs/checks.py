"""What can be refused before any job runs, although planning alone does not show it."""

import json
from pathlib import Path

from graphchorus.stages.performing import run_here
from graphchorus.stages.work import Work
from graphchorus.workflow.dag import is_sound, missing, outputs_by_key, path_of, publications
from graphchorus.workflow.plan import Plan
from graphchorus.workflow.stamps import Owner, refuse_to_overwrite


def check_before_jobs(plan: Plan) -> None:
    for folder, job in ((each.folder, each.job) for each in publications(plan)):
        cached = {file: path_of(artifact) for file, artifact in job.inputs.items()}
        refuse_to_overwrite(Path(folder), Owner(**job.settings["owner"]), cached)


def read_listed_files(plan: Plan) -> None:
    """Run here one job for each of the user's lists and splits, so a typo costs no training."""
    readers = {
        str(job.files): job
        for job in plan.jobs.values()
        if job.files and job.rule != "import_graph"
    }
    outputs, seen = outputs_by_key(plan), set[str]()
    wanted = [job / outputs[job.key][0].name for job in readers.values()]
    for job in missing(wanted, seen, is_sound):
        inputs = {name: path_of(artifact) for name, artifact in job.inputs.items()}
        work = Work(
            json.loads(json.dumps(job.settings)), inputs, dict(job.files), outputs[job.key][0]
        )
        run_here(job.stage, work, outputs[job.key])
