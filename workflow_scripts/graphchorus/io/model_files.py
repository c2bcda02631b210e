"""A model's file: a zip of `model.json`, numbered `.npy` arrays and their checksums. No pickle."""

import hashlib
import io
import json
import zlib
from collections.abc import Callable, Iterator
from datetime import date, datetime
from importlib import import_module
from pathlib import Path
from typing import Any
from uuid import UUID
from zipfile import BadZipFile, ZipFile, ZipInfo

import numpy as np

from graphchorus.common.errors import InputError
from graphchorus.common.files import atomic
from graphchorus.graph.graph import ANNOTATIONS, Graph

FORMAT = 1
"""Raise it with any change that an earlier release would misread, and migrate in `read_model`."""
CONTENT, CHECKSUMS = "model.json", "checksums.json"
MOST_EXPANSION = 1000
ID_KINDS: dict[str, Callable[[str], object]] = {
    "UUID": UUID,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
    "Timestamp": lambda text: import_module("pandas").Timestamp(text),
}
"""How an id of each of these types is read from its text."""


def write_model(path: Path, content: dict[str, Any]) -> None:
    """`content` is JSON's values, with arrays and graphs anywhere among them."""
    arrays: list[np.ndarray] = []

    def tagged(value: object) -> object:
        if isinstance(value, Graph):
            names = {name: getattr(value, name) for name in (*ANNOTATIONS, "receipt")}
            return {"$graph": [value.to_arrays(), names]}
        if isinstance(value, np.ndarray):
            arrays.append(value)
            return {"$array": len(arrays) - 1}
        if (kind := type(value).__name__) in ID_KINDS:
            return {"$id": [kind, str(value)]}
        # An id of any other kind that JSON lacks is kept as its text.
        return value.item() if isinstance(value, np.generic) else str(value)

    def members() -> Iterator[tuple[str, list[Any]]]:
        yield CONTENT, [json.dumps({"format": FORMAT, **content}, default=tagged).encode()]
        for number, array in enumerate(arrays):
            yield f"{number}.npy", _npy(array)

    checksums = {}
    with atomic(path) as partial, ZipFile(partial, "w") as archive:
        for name, pieces in members():
            # A `ZipInfo` bears no date, so the same model gives the same bytes.
            entry, digest = ZipInfo(name), hashlib.sha256()
            entry.file_size = sum(map(len, pieces))
            with archive.open(entry, "w") as file:
                for piece in pieces:
                    file.write(piece)
                    digest.update(piece)
            checksums[name] = digest.hexdigest()
        archive.writestr(ZipInfo(CHECKSUMS), json.dumps(checksums))


def _npy(array: np.ndarray) -> list[Any]:
    """The bytes of `np.save` in pieces, which do not copy a plain table of numbers."""
    buffer = io.BytesIO()
    if not (array.flags.c_contiguous and array.dtype.kind in "biuf"):
        np.save(buffer, array, allow_pickle=False)
        return [buffer.getvalue()]
    np.lib.format.write_array_header_1_0(buffer, np.lib.format.header_data_from_array_1_0(array))
    return [buffer.getvalue(), array.reshape(-1).view(np.uint8).data]


def read_model(path: Path) -> dict[str, Any]:
    try:
        with ZipFile(path) as archive:
            return _content(path, archive)
    except InputError:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"Cannot read the model {path}: {error.strerror}.") from None
    except _DAMAGE:
        raise damaged(path) from None


def damaged(path: Path) -> InputError:
    return InputError(
        f"{path} is not a whole graphchorus model: it was cut short or altered, or is another kind "
        "of file. Copy it again, or fit again."
    )


_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(LookupError, TypeError, ValueError, AttributeError),
)


def _content(path: Path, archive: ZipFile) -> dict[str, Any]:
    if sum(each.file_size for each in archive.infolist()) > MOST_EXPANSION * path.stat().st_size:
        raise damaged(path)
    if (found := json.loads(archive.read(CONTENT))["format"]) > FORMAT:
        raise InputError(
            f"{path} has the model format {found}, which is newer than this graphchorus reads "
            f"({FORMAT}). Upgrade graphchorus."
        )
    checksums = json.loads(archive.read(CHECKSUMS))
    if sorted(archive.namelist()) != sorted([*checksums, CHECKSUMS]):
        raise damaged(path)

    def checked(name: str) -> bytes:
        if hashlib.sha256(data := archive.read(name)).hexdigest() != checksums[name]:
            raise damaged(path)
        return data

    def untagged(value: dict[str, Any]) -> object:
        match value:
            case {"$array": int(number)}:
                return np.load(io.BytesIO(checked(f"{number}.npy")), allow_pickle=False)
            case {"$id": [kind, str(text)]}:
                return ID_KINDS[kind](text)
            case {"$graph": [structure, names]}:
                return _valid(Graph.from_arrays(structure).annotated(names))
        return value

    return dict(json.loads(checked(CONTENT), object_hook=untagged))


def _valid(graph: Graph) -> Graph:
    """Kernels do not check their bounds."""
    if graph.features is not None:
        graph.features.check_format()
    if (
        len(graph.ids) != graph.n_nodes
        or ((graph.edges < 0) | (graph.edges >= len(graph.ids))).any()
    ):
        raise ValueError
    return graph
