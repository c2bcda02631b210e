"""A finished job's seal: the digest of each of its outputs, by which damage is found.

A file without a seal, such as one that Snakemake's `--cache` supplied, counts as sound.
"""

from collections.abc import Collection
from pathlib import Path

from graphchorus.common.files import file_digest, load_json, save_json

SEAL = "seal.json"


def seal(outputs: Collection[Path]) -> None:
    """Write one in each of their folders, and in the job's own folder last."""
    for folder in sorted({output.parent for output in outputs}, reverse=True):
        save_json(folder / SEAL, {o.name: _digest(o) for o in outputs if o.parent == folder})


def is_damaged(artifact: Path) -> bool:
    """Whether it differs from what its job wrote."""
    digests = _read(artifact.parent)
    return digests is None or _differs(artifact, digests.get(artifact.name))


def damaged_in(folder: Path) -> list[Path]:
    if (digests := _read(folder)) is None:
        return [folder / SEAL]
    return [folder / name for name, digest in digests.items() if _differs(folder / name, digest)]


def sealed_in(folder: Path) -> list[Path]:
    """The outputs that still hold what their job wrote."""
    digests = _read(folder) or {}
    return [p for p in folder.iterdir() if p.name in digests and not _differs(p, digests[p.name])]


def _read(folder: Path) -> dict[str, str] | None:
    """`None` if the seal itself is damaged."""
    try:
        return dict(load_json(folder / SEAL))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        return None


def _differs(path: Path, digest: str | None) -> bool:
    return digest is not None and path.exists() and _digest(path) != digest


def _digest(output: Path) -> str:
    if not output.is_dir():
        return file_digest(output)
    # Snakemake keeps a hidden file of its own in a folder that is an output.
    return " ".join(file_digest(file) for file in sorted(output.rglob("[!.]*")) if file.is_file())
