"""Dropping the cached results that no report stands on."""

import shutil
from pathlib import Path

from graphchorus.errors import InputError
from graphchorus.files import load_json
from graphchorus.study.jobs import RESULTS

KEY = "[0-9a-f]" * 16


def clean(folder: Path) -> str:
    """Delete them from the working directory `folder`, and say how much went."""
    if any(folder.glob(".snakemake/locks/*")):
        raise InputError(
            "A run holds this folder. Wait for it to end or, if it was killed, "
            "run `graphchorus run --unlock`."
        )
    stamps = folder.glob(f"reports/*/.*-{KEY}")
    used = {folder / artifact for stamp in stamps for artifact in load_json(stamp)["artifacts"]}
    unused = [
        path
        for path in folder.glob(f"{RESULTS}/*/*-{KEY}")
        # Downloads stay, since fetching them again needs a network.
        if path.is_dir() and path not in used and path.parent.name != "download"
    ]
    size = sum(file.stat().st_size for path in unused for file in path.rglob("*"))
    for path in unused:
        shutil.rmtree(path)
    return f"Deleted {len(unused)} cached results ({size / 1e6:.1f} MB) that no report stands on."
