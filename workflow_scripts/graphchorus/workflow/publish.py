"""Copy cached files into a report's folder, in place of those that the same study put there."""

import shutil
from itertools import chain, count
from pathlib import Path

from graphchorus.common.files import atomic, file_digest, save_text
from graphchorus.stages.work import Work
from graphchorus.workflow.stamps import Owner, Stamp, is_in_the_way, refuse_to_overwrite, stamps_in

EARLIER = "earlier"
"""The subfolder that keeps a report whose stamp does not say which study made it."""


def run(work: Work) -> None:
    folder, section = work.folder, work.output.name[1:].rpartition("-")[0]
    owner = Owner(**work.settings["owner"])
    refuse_to_overwrite(folder, owner, work.inputs)
    # Old stamps go before any copying, so that none vouches for another run's files.
    for path, stamp in stamps_in(folder, section).items():
        if stamp:
            _withdraw(stamp, folder)
        path.unlink()
    for file, cached in work.inputs.items():
        if is_in_the_way(folder / file, cached):
            _set_aside(folder / file, folder / file)
    stamp = Stamp(
        files=list(work.inputs),
        artifacts=work.settings["artifacts"],
        digests={file: file_digest(cached) for file, cached in work.inputs.items()},
        owner=owner,
    )
    # Under a key that no study has, it lets the next run find these files if this one is killed.
    save_text(pending := folder / f".{section}-{'0' * 16}", stamp.model_dump_json())
    for file, cached in work.inputs.items():
        with atomic(folder / file) as partial:
            shutil.copyfile(cached, partial)
    pending.replace(work.output)


def _withdraw(stamp: Stamp, folder: Path) -> None:
    """Delete only what is provably this study's, and unchanged."""
    changed = stamp.changed(folder)
    for file in stamp.present(folder):
        if not stamp.owner:
            _set_aside(folder / file, folder / EARLIER / file)
        elif file in changed:
            _set_aside(folder / file, folder / file)
        else:
            (folder / file).unlink()


def _set_aside(path: Path, place: Path) -> None:
    """Move it to `place` or, if that is taken, to a name beside it."""
    names = (place.with_stem(f"{place.stem}.changed-{number}") for number in count(1))
    free = next(name for name in chain([place], names) if not (name.exists() or name.is_symlink()))
    free.parent.mkdir(parents=True, exist_ok=True)
    path.rename(free)
