"""From a path to bytes and text, within limits that keep a small file from filling the memory."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from graphchorus.common.errors import InputError

MAX_UNPACKED_BYTES = 4 * 10**9
MAX_PACKING_RATIO = 500
ANY_RATIO_BELOW_BYTES = 64 * 10**6
MAX_DECLARED_NODES = 10**7
MAX_COLUMNS = 100_000
MAX_PADDING_RATIO = 20
ANY_PADDING_BELOW_CELLS = 50 * 10**6

_UNPACKERS: dict[bytes, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d1AY" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ": lzma.open,
}


def read_bytes(path: Path) -> bytes:
    """The file's content, unpacked if it is compressed."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file inside it.")
    if not path.exists():
        raise InputError(f"{path}: no such file. Relative paths start at {Path.cwd()}.")
    try:
        data = packed = path.read_bytes()
        for signature, unpack in _UNPACKERS.items():
            if packed.startswith(signature):
                data = unpack(io.BytesIO(packed)).read(_unpacked_limit(len(packed)) + 1)
                check_unpacked_size(path, len(packed), len(data))
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{path} cannot be read: {error}.") from None
    return data


def decode(path: Path, data: bytes, encoding: str) -> str:
    """The text, without a byte-order mark and with every line ending in a newline character."""
    remedy = "Save it as UTF-8, or set `encoding`, such as `encoding: cp1252` or `utf-16`."
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"{path}, line {line}: not {encoding.upper()} text. {remedy}") from None
    if "\0" in text:
        raise InputError(f"{path} holds NUL bytes, so it is not {encoding.upper()} text. {remedy}")
    return text.removeprefix("\ufeff")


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
