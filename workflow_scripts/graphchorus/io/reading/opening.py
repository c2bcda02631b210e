"""From a path to its content, within limits that keep a small file from filling the memory."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile

from graphchorus.common.errors import InputError

MAX_UNPACKED_BYTES = 4 * 10**9
MAX_PACKING_RATIO = 500
ANY_RATIO_BELOW_BYTES = 64 * 10**6
MAX_DECLARED_NODES = 10**7
MAX_COLUMNS = 100_000
MAX_PADDING_RATIO = 20
ANY_PADDING_BELOW_CELLS = 50 * 10**6

_START_BYTES = 65536
_ZIP = b"PK\x03\x04"
_UNPACKERS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d1AY" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ": lzma.open,
}
_PACKING_ERRORS = (zlib.error, lzma.LZMAError, BadZipFile, tarfile.TarError)
_ENTRY = rb"\A(\xef\xbb\xbf)?(\s|(//|#)[^\n]*\n|/\*.*?\*/)*+"
_UNREAD = {
    "a Git LFS pointer, not the file that `git lfs pull` fetches": rb"version \S+git-lfs",
    "a GDF file": _ENTRY + rb"(?i:nodedef>)",
    "in Graphviz's DOT language": _ENTRY + rb'(?i:(strict\s+)?(di)?graph)\s*("[^"]*"|\w*)\s*\{',
    "in UCINET's DL language": _ENTRY + rb"(?i:dl[\s,]+(n[rcm]?\s*[=,\s]\s*\d|format\s*=))",
    "in the DIMACS format": rb"(c\b[^\n]*\n\s*)*+p (edge|col|sp|max|min) +\d+ +\d+",
    "in the Trivial Graph Format": rb"(\d+ +[^\d\s][^\n]*\n)++#\s*\n\d+ \d",
    "in LEDA's format": _ENTRY + rb"LEDA\.GRAPH",
    "in Tulip's TLP format": rb"\(tlp ",
    "a VNA or NWB file": _ENTRY + rb"(?i:\*(nodes\b|node data|tie data))",
    "in RDF's Turtle language": _ENTRY + rb"(?i:@prefix|@base|prefix \w*:) ",
    "an ARFF file": rb"(\s|%[^\n]*\n)*+(?i:@relation) ",
    "in SQL or Cypher": rb"(INSERT INTO|CREATE TABLE|CREATE \(|MERGE \(|MATCH \()",
    "a document": rb"\{\\rtf|%PDF-",
    "a Feather file": rb"ARROW1\0|FEA1",
    "packed with zstd, 7-Zip or RAR": rb"\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a",
    "a MATLAB file": rb"MATLAB \d\.\d MAT-file",
    "a NumPy file": rb"\x93NUMPY|PK\x03\x04.{26}[\w ./-]+?\.npy",
    "a pickle of Python or PyTorch": rb"\x80[\x02-\x05]|PK\x03\x04.{26}[\w ./-]+?/data\.pkl",
    "an HDF5 file": rb"\x89HDF",
    "a file of R": rb"RD[AX]\d\n|X\n\0\0",
    "an SQLite database": rb"SQLite format 3",
    "an old or encrypted workbook": rb"\xd0\xcf\x11\xe0",
}


@dataclass(frozen=True)
class Content:
    """A file's bytes, once it is unpacked."""

    path: Path
    suffix: str
    start: bytes
    """Enough to tell its format by."""
    held: bytes | None
    """All of it, unless it can be read from the file whenever it is needed."""

    def open(self) -> BinaryIO:
        return self.path.open("rb") if self.held is None else io.BytesIO(self.held)

    def whole(self) -> bytes:
        with reading(self.path), self.open() as file:
            return file.read()


def open_file(path: Path) -> Content:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file inside it.")
    if not path.exists():
        raise InputError(f"{path}: no such file. Relative paths start at {Path.cwd()}.")
    with reading(path), path.open("rb") as file:
        start, held, name = file.read(_START_BYTES), None, path.name
        # A pipe can be read only once.
        if start.startswith((*_UNPACKERS, _ZIP)) or _is_tar(start) or not path.is_file():
            held, name = _unpack(path, start + file.read())
            start = held[:_START_BYTES]
    _refuse_other_formats(path, start)
    return Content(path, Path(re.sub(r"\.(gz|bz2|xz)$", "", name.lower())).suffix, start, held)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, RuntimeError, *_PACKING_ERRORS) as error:
        raise InputError(f"{path} cannot be read: {error}.") from None


def _is_tar(data: bytes) -> bool:
    return data[257:262] == b"ustar" and b"\0" in data[:257]


def _unpack(path: Path, packed: bytes) -> tuple[bytes, str]:
    data, most = packed, _unpacked_limit(len(packed)) + 1
    for signature, unpack in _UNPACKERS.items():
        if packed.startswith(signature):
            data = unpack(io.BytesIO(packed)).read(most)
    check_unpacked_size(path, len(packed), len(data) * (data is not packed))
    _refuse_other_formats(path, data)
    opener: Any
    if data.startswith(_ZIP):
        opener, names = (archive := ZipFile(io.BytesIO(data))).open, archive.namelist()
    elif _is_tar(data):
        tar = tarfile.TarFile(fileobj=io.BytesIO(data))
        opener, names = tar.extractfile, [member.name for member in tar if member.isfile()]
    else:
        return data, path.name
    if "[Content_Types].xml" in names:
        return data, path.name
    names = [
        name for name in names if not re.search(r"/$|(^|/)(\.[^/]|__MACOSX|(?i:readme))", name)
    ]
    if len(names) != 1:
        raise InputError(f"{path} holds the files {names[:8]}. Unpack it, and name one table.")
    data = opener(names[0]).read(most)
    check_unpacked_size(path, len(packed), len(data))
    return data, names[0]


def _refuse_other_formats(path: Path, data: bytes) -> None:
    for what, opening in _UNREAD.items():
        if re.match(opening, data[:4096], re.DOTALL):
            raise InputError(f"{path} is {what}. Bring its table as CSV, xlsx or Parquet.")


@contextmanager
def parsing(path: Path, format_name: str) -> Iterator[None]:
    """Blame the file for whatever a library's parser raises: each has many kinds of error."""
    try:
        yield
    except (InputError, MemoryError, ImportError):
        raise
    except Exception as error:
        raise InputError(f"{path} is not valid {format_name}: {error}") from error


def check_unpacked_size(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > (limit := _unpacked_limit(packed)):
        raise InputError(
            f"{path} unpacks to more than {limit // 10**6:,} MB, the limit for a file of its size. "
            "If it is sound, unpack it yourself or save it as CSV."
        )


def check_no_entities(path: Path, xml: bytes) -> None:
    # Dropping NUL bytes makes the same search work in UTF-16.
    if b"<!ENTITY" in xml.replace(b"\0", b""):
        raise InputError(
            f"{path} declares XML entities, which can expand without limit and are not read. "
            "Export it again without a DOCTYPE."
        )


def check_declared_nodes(path: Path, count: int) -> None:
    if count > MAX_DECLARED_NODES:
        raise InputError(
            f"{path} declares {count:,} nodes, and the limit is {MAX_DECLARED_NODES:,}. "
            "Correct its size line, or save the edges as an edge list."
        )


def check_columns(where: object, count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            f"{where} has more columns than the limit of {MAX_COLUMNS:,}. "
            "Give each edge or node a row of its own, or keep fewer columns."
        )


def check_padding(path: Path, rows: int, columns: int, written: int) -> None:
    """Every row is padded to the longest. The file itself holds about `written` cells."""
    if rows * columns > max(ANY_PADDING_BELOW_CELLS, MAX_PADDING_RATIO * written):
        raise InputError(
            f"{path} would make a table of {rows:,} rows and {columns:,} columns, in which under "
            f"1 cell in {MAX_PADDING_RATIO} is given. Remove the columns that only a few rows have."
        )


def _unpacked_limit(packed: int) -> int:
    return min(MAX_UNPACKED_BYTES, max(ANY_RATIO_BELOW_BYTES, MAX_PACKING_RATIO * packed))
