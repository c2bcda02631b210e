"""Where steps' outputs are kept: in memory, or in a folder that is a cache."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias, cast

from graphchorus.common.errors import InputError
from graphchorus.common.files import (
    atomic,
    load_arrays,
    load_json,
    remove,
    save_json,
    to_json,
    write_arrays,
)
from graphchorus.graph.store import load_annotated, load_structure, save_annotations, save_structure
from graphchorus.steps.checksums import (
    CHECKSUMS,
    damaged_in,
    is_intact,
    read_checksums,
    write_checksums,
)
from graphchorus.steps.step import Artifact, Loaded, Outputs, Step

Usage: TypeAlias = Mapping[str, float]
USAGE = "usage.json"
STRUCTURE = "structure.graph"
"""The file beside which a graph's `.annotations` lie."""


class Store(ABC):
    """It is also the `Inputs` of the step that is running."""

    def __init__(self, root: Path = Path()) -> None:
        self.root, self.device = root, "cpu"

    @abstractmethod
    def has(self, step: Step) -> bool: ...

    @abstractmethod
    def load(self, artifact: Artifact[Loaded]) -> Loaded: ...

    @abstractmethod
    def save(self, step: Step, outputs: Outputs, usage: Callable[[], Usage]) -> None:
        """The `usage` is asked for last, since long tables are computed as they are written."""

    @abstractmethod
    def usage(self, folder: str) -> Usage | None: ...


class MemoryStore(Store):
    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, Any] = {}
        self._usage: dict[str, Usage] = {}

    def has(self, step: Step) -> bool:
        return step.folder in self._usage

    def load(self, artifact: Artifact[Loaded]) -> Loaded:
        return cast(Loaded, self.values[str(artifact)])

    def save(self, step: Step, outputs: Outputs, usage: Callable[[], Usage]) -> None:
        for artifact, value in outputs.items():
            # Its readers get the same plain data as from a file.
            plain = artifact.file.endswith(".json")
            self.values[str(artifact)] = json.loads(to_json(value)) if plain else value
        self._usage[step.folder] = usage()

    def usage(self, folder: str) -> Usage | None:
        return self._usage.get(folder)


class FolderStore(Store):
    """A step counts as done if it finished and, unless `trusting`, its files are undamaged."""

    def __init__(self, root: Path = Path(), trusting: bool = False) -> None:
        super().__init__(root)
        self._trusting, self._sound = trusting, set[str]()

    def has(self, step: Step) -> bool:
        if self._trusting:
            return (self.root / step.folder / CHECKSUMS).exists()
        if step.folder not in self._sound and not damaged_in(self.root / step.folder):
            self._sound.add(step.folder)
        return step.folder in self._sound

    def load(self, artifact: Artifact[Loaded]) -> Loaded:
        path = self.root / str(artifact)
        # A memory-mapped graph is not read whole just to check it: the run did so at its start.
        if not path.is_dir() and self._sound.isdisjoint([artifact.step.folder, str(artifact)]):
            verified(self.root, artifact)
            self._sound.add(str(artifact))
        return cast(Loaded, _read(path))

    def save(self, step: Step, outputs: Outputs, usage: Callable[[], Usage]) -> None:
        folder = self.root / step.folder
        (folder / CHECKSUMS).unlink(missing_ok=True)
        for artifact, value in outputs.items():
            with atomic(path := folder / artifact.file) as partial:
                write_value(partial, value)
                if partial.is_dir():
                    remove(path)
        # A full disk must not cost the result for this.
        with suppress(OSError):
            save_json(folder / USAGE, usage())
        write_checksums(folder, [folder / artifact.file for artifact in outputs])
        self._sound.add(step.folder)

    def usage(self, folder: str) -> Usage | None:
        try:
            return dict(load_json(self.root / folder / USAGE))
        except (FileNotFoundError, ValueError):
            return None


def verified(root: Path, artifact: Artifact[Any]) -> Path:
    """Its file, unless that no longer holds what its step wrote."""
    path, digests = root / str(artifact), read_checksums(root / artifact.step.folder) or {}
    if not is_intact(path, digests.get(path)):
        raise InputError(f"{path} is damaged. Start the run again, and it is computed again.")
    return path


def write_value(path: Path, value: Any) -> None:
    match path.suffix, value:
        case _, bytes():
            path.write_bytes(value)
        case _, str():
            path.write_bytes(value.encode())
        case ".json", _:
            path.write_bytes(to_json(value).encode())
        case ".npz", _:
            write_arrays(path, value)
        case ".graph", _:
            save_structure(value, path)
        case ".annotations", _:
            save_annotations(value, path)
        case ".model", _:
            value.save(path)
        case ".parquet", _ if not callable(value):
            value.to_parquet(path, index=False)
        case ".csv", _ if not callable(value):
            from graphchorus.io.tables import csv_blocks

            with path.open("wb") as file:
                file.writelines(csv_blocks(value))
        case _:
            # A folder of files, or a table too large to copy, comes as the function that fills it.
            value(path)


def _read(path: Path) -> object:
    match path.suffix:
        case ".json":
            return load_json(path)
        case ".npz":
            return load_arrays(path)
        case ".graph":
            return load_structure(path)
        case ".annotations":
            return load_annotated(path.with_name(STRUCTURE), path)
        case ".parquet":
            import pandas as pd

            return pd.read_parquet(path)
    return path
