"""What can be refused before any job runs, although planning alone does not show it."""

from pathlib import Path

from graphchorus.runs.lineage import path_of, publications
from graphchorus.stamps import Owner, refuse_to_overwrite
from graphchorus.study.plan import Plan


def check_before_jobs(plan: Plan) -> None:
    for folder, job in ((each.folder, each.job) for each in publications(plan)):
        cached = {file: path_of(artifact) for file, artifact in job.inputs.items()}
        refuse_to_overwrite(Path(folder), Owner(**job.settings["owner"]), cached)
