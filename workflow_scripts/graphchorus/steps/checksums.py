"""The last file that a step writes. It shows that the step finished, and what it wrote."""

from collections.abc import Iterable
from pathlib import Path

from graphchorus.common.files import file_digest, load_json, save_json

CHECKSUMS = "checksums.json"


def write_checksums(folder: Path, outputs: Iterable[Path]) -> None:
    files = [file for path in outputs for file in (path, *path.rglob("*")) if file.is_file()]
    digests = {file.relative_to(folder).as_posix(): file_digest(file) for file in sorted(files)}
    save_json(folder / CHECKSUMS, {"step": folder.parts[-2:], "sha256": digests})


def read_checksums(folder: Path) -> dict[Path, str] | None:
    """By file; `None` if they are missing, damaged or not this folder's."""
    try:
        record = load_json(folder / CHECKSUMS)
        digests = {folder / file: digest for file, digest in record["sha256"].items()}
        return digests if record["step"] == [*folder.parts[-2:]] else None
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None


def damaged_in(folder: Path) -> list[Path]:
    """The files of a finished step that are gone, or differ from what it wrote."""
    if (digests := read_checksums(folder)) is None:
        return [folder / CHECKSUMS]
    return [path for path, digest in digests.items() if not is_intact(path, digest)]


def is_intact(path: Path, digest: str | None) -> bool:
    return path.is_file() and file_digest(path) == digest
