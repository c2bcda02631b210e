"""The headings and marks that mean the same in most people's files, as `simplify` spells them."""

END_HEADINGS = (("source", "target"), ("from", "to"), ("src", "dst"), ("start_id", "end_id"))
"""Pairs of headings that name an edge's ends, wherever they stand."""

ROW_NUMBER_HEADINGS = frozenset({"", "id", "index", "no", "no.", "nr", "row", "unnamed:_0"})

USUAL_HEADINGS = frozenset(
    {heading for ends in END_HEADINGS for heading in ends}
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
    return any(set(ends) <= headings for ends in END_HEADINGS)
