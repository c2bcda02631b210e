"""Finding the files that a run must make again although they exist."""

from collections.abc import Iterator
from pathlib import Path

from graphchorus.files import file_digest
from graphchorus.runs.lineage import log_of, outputs_by_key, path_of, publications
from graphchorus.stages.performing import DONE
from graphchorus.stages.publish import read_stamp
from graphchorus.stages.seals import SEAL, damaged_in, is_damaged
from graphchorus.study.jobs import Job
from graphchorus.study.plan import Plan, Publication


def files_to_redo(plan: Plan, dry: bool) -> Iterator[Path]:
    """An output of each job that was cut short or whose files are damaged, which are named."""
    for key, outputs in outputs_by_key(plan).items():
        job = plan.jobs[key]
        folders = dict.fromkeys(output.parent for output in outputs)
        if damaged := [path for folder in folders for path in damaged_in(folder)]:
            print(*(f"{path} is damaged, and is computed again." for path in damaged), sep="\n")
        if damaged or _was_cut_short(job, outputs):
            yield outputs[0]
    for publication in publications(plan):
        if _has_changed(publication, dry):
            yield Path(publication.files[0])


def _was_cut_short(job: Job, outputs: list[Path]) -> bool:
    if Path(job.folder, SEAL).exists() or not any(path.exists() for path in outputs):
        return False
    return (log := log_of(job)).exists() and DONE.encode() not in log.read_bytes().splitlines()


def _has_changed(publication: Publication, dry: bool) -> bool:
    stamp, job = Path(publication.files[0]), publication.job
    if not stamp.exists():
        return False
    damaged = read_stamp(stamp) != {"files": [*job.inputs], "artifacts": job.settings["artifacts"]}
    if damaged:
        print(f"{stamp} is damaged, and is written again.")
    copies = {Path(publication.folder, file): original for file, original in job.inputs.items()}
    changed = [copy for copy, original in copies.items() if is_damaged(path_of(original), copy)]
    for copy in changed:
        # The change may be someone's edit.
        kept = copy.with_stem(f"{copy.stem}.changed-{file_digest(copy)[:6]}")
        print(f"{copy} is damaged or edited. It moves to {kept.name}, and is written again.")
        if not dry:
            copy.replace(kept)
    return damaged or bool(changed)
