"""Finding the files that a run must make again although they exist."""

from graphchorus.steps.checksums import CHECKSUMS, damaged_in
from graphchorus.steps.step import Step
from graphchorus.workflow.plan import Plan
from graphchorus.workflow.publish import EARLIER, NO_KEY, Publish
from graphchorus.workflow.stamps import stamps_in


def repair(plan: Plan, dry: bool) -> list[Step]:
    """Name what is damaged, take away the file that marks it as done, and give those steps."""
    store, damaged = plan.runner.store, []
    for step in plan.steps.values():
        folder = store.root / step.folder
        if not isinstance(step, Publish) and (folder / CHECKSUMS).exists() and not store.has(step):
            print(
                *(f"{p} is damaged, and is computed again." for p in damaged_in(folder)), sep="\n"
            )
            damaged.append(step)
            if not dry:
                (folder / CHECKSUMS).unlink()
    for publication in plan.publications:
        stamp = store.root / publication.stamp
        if _has_changed(publication, plan) and stamp.exists() and not dry:
            stamp.replace(stamp.with_name(f".{publication.name}-{NO_KEY}"))
    return damaged


def _has_changed(publication: Publish, plan: Plan) -> bool:
    own = plan.runner.store.root / publication.stamp
    stamps = stamps_in(folder := own.parent, publication.name)
    stamp, expected = stamps.get(own), ([*publication.contents], publication.artifacts)
    if damaged := own in stamps and not (stamp and (stamp.files, stamp.artifacts) == expected):
        print(f"{own} is damaged, and is written again.")
    if any(each and each.files and not each.owner for each in stamps.values()):
        print(f"The {publication.name} of an earlier release will move to {folder / EARLIER}.")
    # An earlier version's files are about to be replaced, so its stamp counts too.
    changed = {file for s in stamps.values() if s and s.owner for file in s.changed(folder)}
    for file in sorted(changed):
        print(f"{folder / file} is damaged or edited. It is kept as *.changed-*, and replaced.")
    return damaged or bool(changed)
