"""A row of a table of predictions in words: whom it is about, what it claims, and why."""

from collections.abc import Callable, Mapping
from math import isnan
from typing import Any, NamedTuple

import pandas as pd

from graphchorus.report.wording import count, listing, number

MOST_REASONS = 3
Row = Mapping[str, Any]


class Node(NamedTuple):
    id: str
    side: bool
    """Whether it is a target of a bipartite graph, whose sides may share ids."""
    name: str


class Finding(NamedTuple):
    nodes: tuple[Node, ...]
    """A node, or the two ends of a link."""
    claim: str
    evidence: str = ""
    joint: str = ""
    """What stands between the ends, such as `→`."""
    paths: tuple[list[str], ...] = ()
    """The names on a few paths between the ends."""
    rank: int = 0


def findings(table: str, rows: pd.DataFrame, stats: Mapping[str, Any]) -> list[Finding]:
    """From rows of the table of that name, on a graph with these statistics."""
    if "target" in rows:
        rows = rows[rows["target"].notna()]
    blanks = {name: "" for name, own in rows.items() if own.dtype.kind == "O"}
    columns = {str(name): own.tolist() for name, own in rows.fillna(blanks).items()}
    cells = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return [WORDINGS[table](row, stats) for row in cells]


def _link(row: Row, stats: Mapping[str, Any]) -> Finding:
    claim = f"score {number(row['score'])}"
    if row.get("known_link"):
        claim = "known link"
    elif not isnan(row["hit_chance"]):
        claim = f"{_percent(row['hit_chance'])} chance"
    shared, longer = _items(row["shared_neighbours"]), _items(row["paths_of_three"])
    paths = (*([name] for name in shared), *(path.split(" – ", 1) for path in longer))
    reasons = (
        [f"{count(row['events'], 'event')} until {row['last_event']}"] if "events" in row else []
    )
    if row.get("path"):
        reasons.append(f"since {row['path']}, by a rule that is {row['rule_confidence']:.0%} sure")
        reasons += [count(row["shared_count"], "shared neighbour")] * bool(shared)
    elif row.get("because_of"):
        reasons.append(f"because of {listing(_items(row['because_of']))}")
    elif shared:
        some = ", such as" if row["shared_count"] > len(shared) else ":"
        reasons.append(f"{count(row['shared_count'], 'shared neighbour')}{some} {listing(shared)}")
    elif longer:
        reasons.append(f"three steps apart, through {listing(longer)}")
    if row.get("reverse_link") and "relation" not in row:
        reasons.append("the reverse link exists")
    evidence = "; ".join(reasons) or "no short path joins them"
    return Finding(_ends(row, stats), claim, evidence, _joint(row, stats), paths, row["rank"])


def _label(row: Row, stats: Mapping[str, Any]) -> Finding:
    sure = f"predicted {row['label']}, {_percent(row['confidence'])} sure"
    claim = sure if row["label"] else "no label"
    known = f"labelled {row['known_label']}" if row["known_label"] else ""
    if "source" in row:
        return Finding(_ends(row, stats), claim, known, _joint(row, stats))
    return Finding((_node(row),), claim, _joined(row, known))


def _member(row: Row, stats: Mapping[str, Any]) -> Finding:
    claim = f"rank {row['rank']:,} for {row['class']}"
    if not isnan(row["hit_chance"]):
        claim += f", {_percent(row['hit_chance'])} chance"
    known = f"labelled {row.get('known_label') or row['class']}" * row["known"]
    near, features = (_items(row.get(k, "")) for k in ("nearest_members", "telling_features"))
    reasons = (f"near {listing(near)}" if near else "", ", ".join(features))
    return Finding((_node(row),), claim, _joined(row, known, *reasons), rank=row["rank"])


def _value(row: Row, stats: Mapping[str, Any]) -> Finding:
    if isnan(row["value"]):
        return Finding((_node(row),), "no value")
    interval = f"90% interval {number(row['low'])} to {number(row['high'])}"
    known = "" if isnan(row["known_value"]) else f"known to be {number(row['known_value'])}"
    return Finding((_node(row),), number(row["value"]), _joined(row, interval, known))


WORDINGS: dict[str, Callable[[Row, Mapping[str, Any]], Finding]] = {
    **dict.fromkeys(("links_by_node", "predicted_links", "repeat_links"), _link),
    **dict.fromkeys(("predicted_labels", "predicted_edge_labels"), _label),
    "ranked_nodes": _member,
    "predicted_values": _value,
}
"""By the table's name."""


def _node(row: Row) -> Node:
    return Node(str(row["id"]), row.get("side") == "target", str(row.get("name", row["id"])))


def _ends(row: Row, stats: Mapping[str, Any]) -> tuple[Node, ...]:
    turned = row.get("source_side") == "target"
    sides = {"source": turned, "target": stats["bipartite"] and not turned}
    return tuple(
        Node(str(row[end]), side, str(row.get(f"{end}_name", row[end])))
        for end, side in sides.items()
    )


def _joint(row: Row, stats: Mapping[str, Any]) -> str:
    points = stats["directed"] or (stats["bipartite"] and row.get("source_side") != "target")
    head = "→" if points else "–"
    return f"–{row['relation']}{head}" if "relation" in row else head


def _joined(row: Row, *reasons: str) -> str:
    blind = "it has no links or features to go by" * row.get("no_evidence", False)
    return "; ".join(filter(None, [*reasons, blind]))


def _items(cell: str) -> list[str]:
    return cell.split(" | ", MOST_REASONS)[:MOST_REASONS] if cell else []


def _percent(chance: float) -> str:
    """No estimate from a sample is certain."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
