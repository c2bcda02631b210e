"""The role of each column of an edge table or a node table, and the evidence for it.

The settings come first, then what the format declares, then headings, then values.
"""

import re
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field

from graphchorus.common.errors import InputError
from graphchorus.io.reading.columns import ENOUGH_ROWS, Profile, profile
from graphchorus.io.reading.ends import Known, choose_ends
from graphchorus.io.reading.numbering import KnownIds
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Table, are_filled, quote, simplify
from graphchorus.io.reading.vocabulary import (
    FALSE,
    HEADINGS,
    LIKE_A_LINK,
    LIKE_A_TIME,
    NAME_HEADINGS,
    TRUE,
)

EDGE_KEYS = ("source", "target", "weight", "time", "relation", "is_link", "edge_label")
NODE_KEYS = ("id", "label", "label_time", "name", "node_type")
_TIMES = ("dates", "integers", "decimals", "mixed", "flags")


@dataclass
class Roles:
    """Starts from the columns that the settings name."""

    table: Table
    source: FileSource
    keys: Iterable[str]
    columns: dict[str, int] = field(default_factory=dict)
    evidence: dict[str, str] = field(default_factory=dict)
    """For each role that was found rather than given."""

    def __post_init__(self) -> None:
        self.profiles = profile(self.table)
        named = {key: getattr(self.source, key) for key in self.keys}
        self.columns = {key: k for key, k in self.columns.items() if named[key] is None}
        self.columns |= {key: self.table.find(key, name) for key, name in named.items() if name}

    def free(self, role: str) -> list[Profile]:
        """The columns that could still take the role: none, if it is settled."""
        if role in self.columns or getattr(self.source, role) is False:
            return []
        return [c for c in self.profiles if c.position not in self.columns.values()]

    def assign(self, role: str, evidence: str, fits: Callable[[Profile], object]) -> None:
        """Give the role to the column that fits. Two that do are a conflict."""
        found = [c.position for c in self.free(role) if fits(c) and c.values]
        if len(found) > 1:
            raise InputError(
                f"{self.table.path}: {quote([*map(self.table.title, found)])} could each be the "
                f"{role}. Set one, such as {self.table.option(role, found[0])}, or `{role}: false`."
            )
        if found:
            self.columns[role], self.evidence[role] = found[0], evidence

    def assign_headed(
        self, role: str, patterns: Iterable[str], fits: Callable[[Profile], object] = bool
    ) -> None:
        for pattern in patterns:
            headed = re.compile(pattern).fullmatch
            self.assign(role, "its heading", lambda c: headed(c.heading.text) and fits(c))  # noqa: B023


def find_ends(roles: Roles, two_mode: bool, known: Known) -> None:
    columns, table = roles.columns, roles.table
    named = {key: columns[key] for key in ("source", "target") if key in columns}
    if len({*named.values()}) < len(named):
        raise InputError(f"source and target both name {table.title(named['source'])!r}.")
    if len(named) < 2:
        given = [Profile(table, k) for k in named.values()]
        free = roles.free("target" if "source" in named else "source")
        if len(free + given) < 2:
            free = [c for c in roles.profiles if c.position not in named.values()]
        among = sorted(free + given, key=lambda c: c.position)
        ends, evidence = choose_ends(among, given, two_mode, known)
        others = (c.position for c in ends if c not in given)
        columns |= {key: named.get(key) or next(others) for key in ("source", "target")}
        roles.evidence["target"] = evidence


def find_attributes(roles: Roles, *, declared: bool = False) -> None:
    """Weights, times and relations. In a `declared` layout, only their headings count."""
    table, columns = roles.table, roles.columns
    roles.assign_headed("weight", HEADINGS["weight"])
    subject = re.fullmatch("h|head|s|subj(ect)?", Profile(table, columns["source"]).heading.text)
    relations = HEADINGS["relation"] + ["r|p|pred|property"] * bool(subject)
    if table.layout != "SIF":
        roles.assign_headed("relation", relations, lambda c: c.kind != "decimals")
    if roles.source.negative_weights != "sign":
        roles.assign_headed("edge_label", ["(edge )?sign"], lambda c: len(c.values) == 2)
    roles.assign_headed("time", HEADINGS["time"], lambda c: c.kind in _TIMES)
    roles.assign_headed(
        "time", LIKE_A_TIME, lambda c: c.is_time and are_filled(table[c.position]).all()
    )
    if declared:
        return
    triples, ends = len(table.positions) == 3, sorted([columns["source"], columns["target"]])

    def is_relation(c: Profile) -> bool:
        recurring = triples and 1 < len(c.values) <= len(c.cells) / 2
        nodes = Profile(table, ends[0]).values | Profile(table, ends[1]).values
        apart = 2 * len(c.values & nodes) < len(c.values)
        words = c.kind == "text" and any(re.search(r"\w", value) for value in c.values)
        return words and apart and (recurring or ends == [c.position - 1, c.position + 1])

    if not table.headings:
        roles.assign("time", "its values", lambda c: c.is_time)
        roles.assign("relation", "its values", is_relation)
    roles.assign_headed("is_link", HEADINGS["is_link"], lambda c: c.kind == "flags")
    for c in roles.free("is_link"):
        said = {*map(str.lower, c.values)}
        denies = said & {*FALSE, "-1"} and (said & TRUE or c.heading.text == "label")
        if denies and _could_mark_links(c, signs="relation" in columns):
            _refuse(c, "say which rows are links", ["is_link", "edge_label"])
    if triples and not table.headings:
        for c in roles.free("relation") if roles.source.weight is None else ():
            if _numbers_kinds(c):
                _refuse(c, "be relations numbered from 0", ["relation"])
        third = roles.profiles[2]
        if third.kind in ("integers", "decimals", "mixed") or third.values <= {"1", "1.0"}:
            roles.assign("weight", "its place", lambda c: c is third)


def find_link_flags(roles: Roles, explained: Container[str]) -> None:
    """In a list of pairs to test, a label of 0 and 1 has no other meaning.

    `explained` are the headings that the graph's own edges have too.
    """
    roles.assign_headed("is_link", HEADINGS["is_link"], lambda c: c.kind == "flags")
    roles.assign("is_link", "its values", lambda c: _could_mark_links(c, signs=True))
    for c in roles.free("is_link"):
        if c.kind == "flags" and len(c.values) > 1 and c.title not in explained:
            raise InputError(
                f"{c.table.path}: {c.title!r} could say which pairs are links. "
                "Head it `label` if so, or else remove it."
            )


def find_node_roles(roles: Roles, typed: bool) -> None:
    for word in (*NAME_HEADINGS, "label"):  # Gephi's `Label` holds names, unless they repeat.
        for c in roles.free("name"):
            headed = simplify(roles.table.headings.get(c.position, "")) == word
            if headed and (word != "label" or len(c.values) > max(2, len(c.cells) / 2)):
                roles.columns.setdefault("name", c.position)
                roles.evidence["name"] = "its heading"
    roles.assign_headed("node_type", HEADINGS["node_type"] * typed)


def best_match(columns: list[Profile], ids: KnownIds) -> Profile:
    """The column that holds the most of these ids: among equals, one headed `id`, or the first."""

    def merit(c: Profile) -> tuple[float, bool]:
        count = ids.count(c.table[c.position])
        # The row numbers of pandas and R match numbered nodes by chance.
        by_chance = c.table.headings.get(c.position) in ("", "Unnamed: 0") and c.counts_rows
        measured = count and c.heading.is_attribute and c.kind != "text"
        return 0 if measured else count / (1 + by_chance), c.heading.text in ("id", "node id")

    return max(columns, key=merit)


def _could_mark_links(c: Profile, signs: bool = False) -> bool:
    early = not c.table.headings and c.position in c.table.positions[:4]
    placed = early or re.fullmatch(LIKE_A_LINK, c.heading.text)
    return bool(placed) and (c.kind == "flags" or (signs and c.values == {"1", "-1"}))


def _numbers_kinds(c: Profile) -> bool:
    recurring = c.kind == "integers" and len(c.cells) >= max(ENOUGH_ROWS, 2 * len(c.values))
    return recurring and "0" in c.values and c.numbers.between(0, 2 * len(c.values)).all().item()


def _refuse(c: Profile, doubt: str, keys: list[str]) -> None:
    keys = [*dict.fromkeys(keys if c.table.headings else [*keys, "relation", "weight"])]
    first, *others = (c.table.option(key, c.position) for key in keys)
    raise InputError(
        f"{c.table.path}: {c.title!r} holds {quote(sorted(c.values))}, which could {doubt}. "
        f"Set {first} if so; or else {', '.join(others)} or `{keys[0]}: false`."
    )
