"""Markdown that also reads well in a terminal."""

import re
from collections.abc import Iterable, Sequence

from graphchorus.report.wording import visible


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def table_of_columns(columns: dict[str, list[str]]) -> str:
    widths = [max(map(len, [head, *cells])) for head, cells in columns.items()]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    rows: list[Sequence[str]] = [list(columns), rule, *zip(*columns.values(), strict=True)]
    return "\n".join(
        f"| {' | '.join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])} |"
        for name, *cells in rows
    )


def table_of_rows(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return table_of_columns({head: [row[k] for row in rows] for k, head in enumerate(heads)})


def inert(text: str, code: bool = True) -> str:
    """With nothing left that Markdown or a terminal would act on but, if `code`, a `plain_word`."""
    kept = r"(?<!`)`\w[\w.: -]*`(?!`)" if code else "(?!)"
    active = r"[\\`*<>\[\]|&~$]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(f"({kept})|{active}", lambda m: m[1] or f"\\{m[0]}", visible(text))
