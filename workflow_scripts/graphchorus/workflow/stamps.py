"""A report's stamps: which files a study published in its folder, and which study that was."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ValidationError

from graphchorus.common.errors import InputError
from graphchorus.common.files import file_digest

KEY = "[0-9a-f]" * 16
SECTIONS = ("summary", "embeddings", "predictions")
DEFAULT_STUDY = "the default study"


class Owner(BaseModel, frozen=True):
    """What stays the same when a study is edited."""

    origin: tuple[str, ...]
    """The files that hold its settings, if any do."""
    sources: tuple[str, ...]
    """Its built-in datasets, and the paths and digests of its edge files."""

    def became(self, study: "Owner") -> bool:
        """Whether `study` is this one: in the same files, or in later ones on the same data."""
        old, new = set(self.origin), set(study.origin)
        if old and old == new:
            return True
        moved = not any(file == DEFAULT_STUDY or Path(file).is_file() for file in old - new)
        shortened = bool(new) and new < old
        return (moved or shortened) and not set(self.sources).isdisjoint(study.sources)


def _inside(file: str) -> str:
    path = PurePosixPath(file)
    if path.is_absolute() or ".." in path.parts or not path.name or "\0" in file:
        raise ValueError("it leads out of the report's folder")
    return file


class Stamp(BaseModel):
    """Of one section of a report. Release 0.1.0 wrote no digests, and the next no owner."""

    files: list[Annotated[str, AfterValidator(_inside)]]
    artifacts: list[str]
    """The cached results that the files stand on."""
    digests: dict[str, str] = {}
    owner: Owner | None = None

    def present(self, folder: Path) -> list[str]:
        """Those of its files that lie in the folder, and not behind a link that leaves it."""
        return [f for f in self.files if _is_taken(folder / f) and not _escapes(folder, f)]

    def changed(self, folder: Path) -> list[str]:
        """Those that cannot be shown to hold what was published."""
        return [f for f in self.present(folder) if digest_of(folder / f) != self.digests.get(f)]


def stamps_in(folder: Path, *sections: str) -> dict[Path, Stamp | None]:
    """`None` stands for a damaged one."""
    paths = (path for each in sections or SECTIONS for path in folder.glob(f".{each}-{KEY}"))
    return {path: _read(path) for path in sorted(paths)}


def owners_of(folder: Path) -> list[Owner]:
    return [stamp.owner for stamp in stamps_in(folder).values() if stamp and stamp.owner]


def refuse_to_overwrite(
    folder: Path,
    study: Owner,
    files: Mapping[str, Path],
    remedy: str = "or give this study another `name`.",
) -> None:
    """Unless each cached file can go to its place without the loss of anyone else's work."""
    for owner in owners_of(folder):
        if not owner.became(study):
            other = ", ".join(owner.origin or owner.sources[:1])
            raise InputError(
                f"{folder} holds the report of another study ({other}). "
                f"Move or delete that folder, {remedy}"
            )
    stamps = stamps_in(folder).values()
    known = {file for stamp in stamps if stamp for file in stamp.files}
    for file, cached in files.items():
        if _escapes(folder, file):
            link = (folder / file).parent
            raise InputError(f"{link} is a link that leads out of {folder}. Remove it, {remedy}")
        for parent in filter(Path.is_file, (folder / file).parents):
            raise InputError(f"{parent} is a file, where the report needs a folder. Move it.")
        # A damaged stamp may have listed it, so publishing sets it aside.
        if file not in known and all(stamps) and is_in_the_way(folder / file, cached):
            raise InputError(
                f"{folder / file} is not known to be graphchorus's, and the report would replace "
                f"it. Move it, {remedy}"
            )


def is_in_the_way(path: Path, cached: Path) -> bool:
    return _is_taken(path) and not (cached.exists() and digest_of(path) == file_digest(cached))


def digest_of(path: Path) -> str:
    """Empty for a link or a folder, since only plain files are published."""
    return file_digest(path) if path.is_file() and not path.is_symlink() else ""


def _read(path: Path) -> Stamp | None:
    try:
        return Stamp.model_validate_json(path.read_bytes())
    except ValidationError:
        return None


def _is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _escapes(folder: Path, file: str) -> bool:
    return not (folder / file).parent.resolve().is_relative_to(folder.resolve())
