"""A file's text, read a block of whole lines at a time, so that memory never holds all of it."""

import io
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from graphchorus.common.errors import InputError
from graphchorus.io.reading.opening import Content, reading

BLOCK = 2**17
"""Characters, few enough to stay in the processor's cache."""
TOP_LINES, TOP_LEAST, TOP_MOST = 200, 20_000, 10_000_000
_REMEDY = (
    "Save it as UTF-8. Or, if all your files have one other encoding, name it, "
    "as in `encoding: cp1252` or `utf-16`."
)


@dataclass(frozen=True)
class Text:
    """Without a byte-order mark, and with every line ending in a newline character."""

    blocks: Callable[[int], Iterator[str]]
    """Reads it again, in blocks of about so many characters."""

    @classmethod
    def of(cls, text: str) -> Self:
        def blocks(size: int) -> Iterator[str]:
            end = 0
            while (start := end) < len(text):
                end = text.find("\n", start + size) + 1 or len(text)
                yield text[start:end]

        return cls(blocks)

    @classmethod
    def decoding(cls, content: Content, encoding: str) -> Self:
        def blocks(size: int) -> Iterator[str]:
            path, name, mark = content.path, encoding.upper(), "\ufeff"
            try:
                with reading(path), io.TextIOWrapper(content.open(), encoding) as file:
                    while block := file.read(size) + file.readline():
                        if "\0" in block:
                            problem = f"holds NUL bytes, so it is not {name} text"
                            raise InputError(f"{path} {problem}. {_REMEDY}")
                        if mark and "UTF" not in name and block[:3].encode(encoding) == BOM_UTF8:
                            raise InputError(
                                f"{path} is UTF-8 text, but `encoding` says {name} for all your "
                                "files. Save them all as UTF-8, and leave `encoding` out."
                            )
                        yield block.removeprefix(mark)
                        mark = ""
            except UnicodeError:
                line = _first_fault(content.whole(), encoding)
                raise InputError(f"{path}, line {line}: not {name} text. {_REMEDY}") from None

        return cls(blocks)

    def __iter__(self) -> Iterator[str]:
        return self.blocks(BLOCK)

    def whole(self) -> str:
        return "".join(self)

    def count(self, part: str) -> int:
        return sum(block.count(part) for block in self)

    def edited(self, edit: Callable[[str], str]) -> Self:
        """`edit` must treat each line on its own."""
        return type(self)(lambda size: map(edit, self.blocks(size)))

    def starting(self, edit: Callable[[str], str]) -> Self:
        """With an edit of its `top` alone."""

        def blocks(size: int) -> Iterator[str]:
            rest = self.blocks(size)
            yield edit(_take_top(rest))
            yield from rest

        return type(self)(blocks)

    @cached_property
    def top(self) -> str:
        """Enough whole lines to tell its layout by."""
        return _take_top(iter(self))

    @cached_property
    def first_lines(self) -> list[str]:
        """Whole lines, unless one is far longer than the widest table's."""
        end = self.top.find("\n", TOP_MOST // 5, TOP_MOST)
        return self.top[: end if end > 0 else TOP_MOST].split("\n", TOP_LINES)[:TOP_LINES]


def _take_top(blocks: Iterator[str]) -> str:
    top = ""
    for block in blocks:
        top += block
        if len(top) > TOP_MOST or (len(top) > TOP_LEAST and top.count("\n") > TOP_LINES):
            break
    return top


def _first_fault(data: bytes, encoding: str) -> int:
    """Its line. A decoder that is fed in parts knows only the place within a part."""
    with suppress(UnicodeError):
        try:
            io.TextIOWrapper(io.BytesIO(data), encoding).read()
        except UnicodeDecodeError as error:
            return data.count(b"\n", 0, error.start) + 1
    return 1
