"""How an object shows itself in a notebook."""

from collections.abc import Mapping, Sequence
from html import escape

MOST_SHOWN, LONGEST = 6, 40


def html_table(title: str, rows: Mapping[str, str | Sequence[str] | None]) -> str:
    """A row for each entry that is not empty. A list has a line for each item."""
    cells = {name: [text] if isinstance(text, str) else text for name, text in rows.items() if text}
    body = "".join(
        f'<tr><th style="text-align:left">{escape(name)}</th>'
        f'<td style="text-align:left">{"<br>".join(map(escape, lines))}</td></tr>'
        for name, lines in cells.items()
    )
    return f"<table><caption><b>{escape(title)}</b></caption>{body}</table>"


def first_few(names: Sequence[str]) -> str:
    shown = [name[:LONGEST] + "…" * (len(name) > LONGEST) for name in names[:MOST_SHOWN]]
    return ", ".join(shown) + f", … ({len(names):,} in all)" * (len(names) > MOST_SHOWN)
