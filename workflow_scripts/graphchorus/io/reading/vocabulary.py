"""The headings and marks that mean the same in most people's files, as `simplify` spells them."""

import re

END_HEADINGS = (("source", "target"), ("from", "to"), ("src", "dst"), ("start_id", "end_id"))
"""Pairs of headings that name an edge's ends, wherever they stand."""

OTHER_END_HEADINGS = (
    ("source", "destination"),
    ("source_id", "target_id"),
    ("sender", "recipient"),
    ("sender", "receiver"),
    ("caller", "callee"),
    ("subject", "object"),
)
"""Likewise, in a table with none of those pairs."""

LABEL_HEADINGS = ("label", "labels", "class")

ROW_NUMBER_HEADINGS = frozenset({"", "id", "index", "no", "no.", "nr", "row", "unnamed:_0"})

USUAL_HEADINGS = frozenset(
    {heading for ends in END_HEADINGS + OTHER_END_HEADINGS for heading in ends}
    | {"id", "node", "node_id", "name", "label", "weight", "timestamp"}
)

NAME_HEADINGS = ("name", "display_name", "full_name")

MISSING_MARKS = frozenset(
    {"na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none", "\\n", "-", "–", "—", "?", "."}
    | {"#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!"}
)
"""In lower case. They are missing values among numbers, but ids and labels like any other."""

COMMENT_MARKS = ("#", "%")

TOTAL_WORDS = ("total", "totals", "total:", "grand total", "sum")


def name_both_ends(headings: set[str]) -> bool:
    return any(set(ends) <= headings for ends in END_HEADINGS + OTHER_END_HEADINGS)


def describes_an_edge(heading: str) -> bool:
    """Whether it is the heading of a weight, a count (`# of calls`), a date or an edge's id."""
    return bool(
        re.fullmatch(
            r"(.*_)?(weight|score|count|amount|rating|date|datetime|time|timestamp)|value|year"
            r"|.*ed_at|(number_|no\.?_)?of_.*|(edge|link|row|interaction|transaction|txn)_?id",
            heading,
        )
    )
