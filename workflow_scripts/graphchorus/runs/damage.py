"""Finding the files that a run must make again although they exist."""

from collections.abc import Iterator
from pathlib import Path

from graphchorus.files import file_digest
from graphchorus.runs.lineage import log_of, outputs_by_key, publications
from graphchorus.stages.performing import DONE
from graphchorus.stages.publish import KEY, changed_files, read_stamp
from graphchorus.stages.seals import SEAL, damaged_in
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
    own, job = Path(publication.files[0]), publication.job
    expected = {"files": [*job.inputs], "artifacts": job.settings["artifacts"]}
    if damaged := own.exists() and read_stamp(own) != expected:
        print(f"{own} is damaged, and is written again.")
    # An earlier study's files are about to be replaced, so its stamp counts too.
    stamps = filter(read_stamp, own.parent.glob(f".{job.name}-{KEY}"))
    changed = {path for stamp in stamps for path in changed_files(stamp)}
    for path in sorted(changed):
        # The change may be someone's edit.
        kept = path.with_stem(f"{path.stem}.changed-{file_digest(path)[:6]}")
        print(f"{path} is damaged or edited. It moves to {kept.name}, and is written again.")
        if not dry:
            path.replace(kept)
    return damaged or bool(changed)
