"""The receipt of a reading, in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_MOST_LISTED = 12


def describe(receipt: Mapping[str, Any]) -> list[str]:
    """Plain-text lines that say how the files were read; none for an empty receipt."""
    if not receipt:
        return []
    edges, graph = receipt["edges"], receipt["graph"]
    fates = [f"{graph['edges']:,} became edges"]
    if edges["merged"]:
        rule = f" ({edges['merge']} of weights)" if edges["merge"] else ""
        fates.append(f"{edges['merged']:,} merged with another row{rule}")
    fates += [f"{count:,} dropped ({reason})" for reason, count in edges["dropped"].items()]
    lines = [*_describe_file("Edges", edges), f"Rows: of {edges['rows']:,}, {', '.join(fates)}."]

    if nodes := receipt.get("nodes"):
        lines += _describe_file("Nodes", nodes)
        for key, title in (
            ("without_row", "Nodes with no row"),
            ("without_edge", "Rows with no edge"),
        ):
            if count := nodes[key]["count"]:
                examples = _join(map(repr, nodes[key]["examples"]))
                lines.append(f"{title}: {count:,}, such as {examples}.")

    why = {
        key: f" ({said}; `{key}: false` ignores that)" for key, said in edges["evidence"].items()
    }
    kind = "directed" + why.get("directed", "") if graph["directed"] else "undirected"
    if graph["sides"]:
        kind += ", bipartite with {:,} and {:,} nodes".format(*graph["sides"])
        kind += why.get("bipartite", "")
    elif not graph["directed"]:
        kind += " (any direction is dropped; `directed: true` keeps it)"
    lines += [
        f"Graph: {graph['nodes']:,} nodes, {graph['edges']:,} edges, {kind}.",
        f"Components: {graph['components']:,}, the largest of {graph['largest_component']:,} "
        f"nodes. Isolated nodes: {graph['isolated']:,}.",
    ]
    if count := graph["relations"]:
        lines.append(f"Relations: {count:,}. The task `links` asks which triples are missing.")
    if twins := receipt.get("twins"):
        lines.append(f"Twins, which a random split holds out together: {_join(map(_twin, twins))}.")
    if "values" in receipt:
        lines.append(
            "Label: {:,} different numbers from {:g} to {:g}, so values and not classes "
            "(`label_kind: classes` makes classes).".format(*receipt["values"])
            + f" Unlabelled nodes: {receipt['unlabelled']:,}."
        )
    if "classes" in receipt:
        sizes = _class_sizes(receipt["classes"])
        lines.append(f"Classes: {sizes}. Unlabelled nodes: {receipt['unlabelled']:,}.")
    lines += [f"Task: unless a study names another, {task}." for task in _task_of_nodes(receipt)]
    if "edge_classes" in receipt:
        lines.append(f"Edge classes: {_class_sizes(receipt['edge_classes'])}.")
    return lines + [f"Note: {note}" for note in receipt["notes"]]


def assumptions(receipt: Mapping[str, Any]) -> list[str]:
    """Those of the lines that say what was understood, or that could change the answer."""
    return [line for line in describe(receipt) if not line.startswith("Components: ")]


def renamed(receipt: Mapping[str, Any], files: Mapping[str, str]) -> dict[str, Any]:
    """A reading is shared by all files with its content, so only a study knows their names."""
    return {**receipt, **{key: receipt[key] | {"file": name} for key, name in files.items()}}


def _task_of_nodes(receipt: Mapping[str, Any]) -> list[str]:
    """Where the labels call for another than `nodes`, which one and why."""
    if "values" in receipt:
        return ["`node_values`, since the labels are numbers"]
    if "sought" not in receipt:
        return []
    name, share = receipt["sought"]
    why = f"only {share:.1%} of the labelled nodes have it"
    if receipt["keys"].get("positive") is not None:
        why = "`positive` names it"
    elif len(receipt["classes"]) == 1:
        why = "it is the only label. All other nodes count as unknown"
    return [f"`node_ranking` seeks more of {name!r}, since {why}"]


def _describe_file(title: str, file: Mapping[str, Any]) -> list[str]:
    headings = "" if file["headings"] else ", without headings"
    lists = {
        "Columns used": [
            f"{name!r} as {role}{_why(role, file['evidence'].get(role))}"
            for role, name in file["columns"].items()
        ],
        "Features": [f"{name!r} ({reading})" for name, reading in file["features"].items()],
        "Columns ignored": [
            f"{name!r} ({reason})" if reason else repr(name)
            for name, reason in file["ignored"].items()
        ],
        "Lines skipped": [f"{count:,} {kind}" for kind, count in file["skipped"].items()],
    }
    opening = f"{title}: {file['file']}, {file['layout']}{headings}, {file['rows']:,} rows."
    return [opening, *(f"{name}: {_join(items)}." for name, items in lists.items() if items)]


def _twin(twin: Sequence[Any]) -> str:
    relation, other, reverse = twin
    if relation == other:
        return f"{relation!r} is symmetric"
    return f"{relation!r} {'is the inverse of' if reverse else 'duplicates'} {other!r}"


def _why(role: str, evidence: str | None) -> str:
    """The evidence for a role that was found, and the key that overrides it."""
    keys = {"target": "`source` and `target` choose others", "id": "`id` chooses another"}
    return f" (by {evidence}; {keys.get(role, f'`{role}: false` ignores it')})" if evidence else ""


def _class_sizes(sizes: Mapping[str, int]) -> str:
    largest_first = sorted(sizes.items(), key=lambda item: -item[1])
    return _join(f"{name!r} {size:,}" for name, size in largest_first)


def _join(items: Iterable[str]) -> str:
    listed = list(items)
    more = len(listed) - _MOST_LISTED
    return ", ".join(listed[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
