"""Copy cached files into a report's folder, in place of those that an earlier run put there."""

import shutil
from pathlib import Path

from graphchorus.files import atomic, file_digest, load_json, save_json
from graphchorus.stages.work import Work

KEY = "[0-9a-f]" * 16


def run(work: Work) -> None:
    section = work.output.name.rpartition("-")[0]
    # Old stamps go before any copying, so that none vouches for another run's files.
    for stamp in work.folder.glob(f"{section}-{KEY}"):
        for file in (read_stamp(stamp) or {"files": []})["files"]:
            (work.folder / file).unlink(missing_ok=True)
        stamp.unlink()
    # Under a key that no study has, it lets the next run find these files if this one is killed.
    pending = work.folder / f"{section}-{'0' * 16}"
    digests = {file: file_digest(cached) for file, cached in work.inputs.items()}
    artifacts = work.settings["artifacts"]
    save_json(pending, {"files": list(work.inputs), "artifacts": artifacts, "digests": digests})
    for file, cached in work.inputs.items():
        with atomic(work.folder / file) as partial:
            shutil.copyfile(cached, partial)
    pending.replace(work.output)


def read_stamp(path: Path) -> dict[str, list[str]] | None:
    """A section's `files` and the `artifacts` that they stand on; `None` if it is damaged."""
    try:
        stamp = load_json(path)
        return {key: stamp[key] for key in ("files", "artifacts")}
    except (ValueError, KeyError):
        return None


def changed_files(stamp: Path) -> list[Path]:
    """Those of a sound stamp's files that no longer hold what was published."""
    published = {stamp.parent / file: d for file, d in load_json(stamp).get("digests", {}).items()}
    return [path for path, d in published.items() if path.exists() and file_digest(path) != d]
