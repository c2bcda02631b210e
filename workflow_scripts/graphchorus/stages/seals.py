"""A finished job's seal: the digest of each of its outputs, by which damage is found."""

from collections.abc import Iterable
from pathlib import Path

from graphchorus.files import file_digest, load_json, save_json

SEAL = "seal.json"


def seal(folder: Path, outputs: Iterable[Path]) -> None:
    save_json(folder / SEAL, {output.name: digest(output) for output in outputs})


def is_damaged(artifact: Path, copy: Path | None = None) -> bool:
    """Whether an artifact, or a copy of it, differs from what its job wrote.

    Without a seal, as when Snakemake's `--cache` supplied it, there is nothing to differ from.
    """
    try:
        return bool(load_json(artifact.with_name(SEAL))[artifact.name] != digest(copy or artifact))
    except FileNotFoundError:
        return False
    except (ValueError, KeyError):
        return copy is None


def digest(output: Path) -> str:
    if not output.is_dir():
        return file_digest(output)
    # Snakemake keeps a hidden file of its own in a folder that is an output.
    return " ".join(file_digest(file) for file in sorted(output.rglob("[!.]*")) if file.is_file())
