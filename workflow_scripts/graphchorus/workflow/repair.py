"""Finding the files that a run must make again although they exist."""

from collections.abc import Iterator
from pathlib import Path

from graphchorus.stages.performing import DONE
from graphchorus.steps.step import Job
from graphchorus.workflow.checksums import SEAL, damaged_in
from graphchorus.workflow.dag import log_of, outputs_by_key, publications
from graphchorus.workflow.plan import Plan, Publication
from graphchorus.workflow.publish import EARLIER
from graphchorus.workflow.stamps import stamps_in


def files_to_redo(plan: Plan) -> Iterator[Path]:
    """An output of each job that was cut short or whose files are damaged, which are named."""
    for key, outputs in outputs_by_key(plan).items():
        job = plan.jobs[key]
        folders = dict.fromkeys(output.parent for output in outputs)
        if damaged := [path for folder in folders for path in damaged_in(folder)]:
            print(*(f"{path} is damaged, and is computed again." for path in damaged), sep="\n")
        if damaged or _was_cut_short(job, outputs):
            yield outputs[0]
    for publication in publications(plan):
        if _has_changed(publication):
            yield Path(publication.files[0])


def _was_cut_short(job: Job, outputs: list[Path]) -> bool:
    if Path(job.folder, SEAL).exists() or not any(path.exists() for path in outputs):
        return False
    return (log := log_of(job)).exists() and DONE.encode() not in log.read_bytes().splitlines()


def _has_changed(publication: Publication) -> bool:
    own, job = Path(publication.files[0]), publication.job
    stamps = stamps_in(own.parent, job.name)
    stamp, expected = stamps.get(own), ([*job.inputs], job.settings["artifacts"])
    if damaged := own in stamps and not (stamp and (stamp.files, stamp.artifacts) == expected):
        print(f"{own} is damaged, and is written again.")
    if any(each and each.files and not each.owner for each in stamps.values()):
        print(f"The {job.name} of an earlier release will move to {own.parent / EARLIER}.")
    # An earlier version's files are about to be replaced, so its stamp counts too.
    changed = {f for s in stamps.values() if s and s.owner for f in s.changed(own.parent)}
    for file in sorted(changed):
        print(f"{own.parent / file} is damaged or edited. It is kept as *.changed-*, and replaced.")
    return damaged or bool(changed)
