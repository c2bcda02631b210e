"""Copy cached files into a report's folder, in place of those that the same study put there."""

import shutil
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from graphchorus.common.files import atomic, file_digest, save_text
from graphchorus.steps.step import Artifact, Inputs, Outputs, Step
from graphchorus.steps.stores import verified
from graphchorus.workflow.stamps import Owner, Stamp, is_in_the_way, refuse_to_overwrite, stamps_in

EARLIER = "earlier"
"""The subfolder that keeps a report whose stamp does not say which study made it."""
BY_REQUEST = "`write_report` or `graphchorus predict`"
NO_KEY = "0" * 16
"""A stamp under this key still says whose the files are, but no study counts them as current."""


class Publish(Step):
    """Its name is a section of the report, the only folder that is addressed by name."""

    report: str
    contents: Mapping[str, Artifact[Any]]
    """By their place in the report."""
    artifacts: Sequence[str]
    """The folders of all the steps behind them."""
    owner: Mapping[str, Any]

    @property
    def stage(self) -> str:
        return f"publish_{self.name}"

    @property
    def stamp(self) -> str:
        """It bears the key, so that any change behind the files is noticed."""
        return f"{self.report}/.{self.name}-{self.key}"

    @property
    def targets(self) -> list[str]:
        return [self.stamp, *(f"{self.report}/{file}" for file in self.contents)]

    def check(self, root: Path) -> None:
        cached = {file: root / str(artifact) for file, artifact in self.contents.items()}
        refuse_to_overwrite(root / self.report, Owner(**self.owner), cached)

    def run(self, inputs: Inputs) -> Outputs:
        self.check(inputs.root)
        cached = {file: verified(inputs.root, each) for file, each in self.contents.items()}
        owner = Owner(**self.owner)
        publish(inputs.root / self.report, self.name, cached, owner, self.key, self.artifacts)
        return {}


def write_files(
    folder: Path, section: str, files: Mapping[str, bytes], adding: bool = False
) -> None:
    """For a program or a command that names the folder. Only what they wrote there is replaced."""
    owner = Owner(origin=(BY_REQUEST,), sources=())
    with TemporaryDirectory() as scratch:
        cached = {file: Path(scratch, str(number)) for number, file in enumerate(files)}
        for file, path in cached.items():
            path.write_bytes(files[file])
        refuse_to_overwrite(folder, owner, cached, "or choose another folder.")
        publish(folder, section, cached, owner, adding=adding)


def publish(
    folder: Path,
    section: str,
    cached: Mapping[str, Path],
    owner: Owner,
    key: str = NO_KEY,
    artifacts: Sequence[str] = (),
    adding: bool = False,
) -> None:
    """With `adding`, the section's earlier files stay, unless one of these takes their place."""
    kept: dict[str, str] = {}
    # Old stamps go before any copying, so that none vouches for another run's files.
    for path, stamp in stamps_in(folder, section).items():
        if stamp:
            others = set(stamp.present(folder)) - set(cached) if adding else set()
            kept |= {file: digest for file, digest in stamp.digests.items() if file in others}
            _withdraw(stamp, folder, spared=kept)
        path.unlink()
    for file, path in cached.items():
        if is_in_the_way(folder / file, path):
            _set_aside(folder / file, folder / file)
    stamp = Stamp(
        files=[*kept, *cached],
        artifacts=list(artifacts),
        digests=kept | {file: file_digest(path) for file, path in cached.items()},
        owner=owner,
    )
    # If this run is killed, the next one finds the files by it.
    save_text(pending := folder / f".{section}-{NO_KEY}", stamp.model_dump_json())
    for file, path in cached.items():
        with atomic(folder / file) as partial:
            shutil.copyfile(path, partial)
    pending.replace(folder / f".{section}-{key}")


def _withdraw(stamp: Stamp, folder: Path, spared: Collection[str]) -> None:
    """Delete only what is provably this study's, and unchanged."""
    changed = stamp.changed(folder)
    for file in (file for file in stamp.present(folder) if file not in spared):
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
