"""Which two columns are the ends of the edges, and whether they hold two kinds of node."""

from collections.abc import Callable, Set
from itertools import combinations
from typing import TypeAlias

from graphchorus.common.errors import InputError
from graphchorus.io.reading.columns import ENOUGH_ROWS, Profile
from graphchorus.io.reading.table import quote
from graphchorus.io.reading.vocabulary import (
    GROUPINGS,
    ID_WORDS,
    KINDS,
    ROW_NUMBER_HEADINGS,
    headed_pairs,
)

Ends: TypeAlias = tuple[Profile, Profile]
Known: TypeAlias = Callable[[Set[str]], Set[str]]
"""From cells that may be ids to those of the node table, which is read only if it is needed."""


def choose_ends(
    columns: list[Profile], given: list[Profile], two_mode: bool, known: Known
) -> tuple[Ends, str]:
    """The ends, of which one may be `given`, and their evidence."""
    numbered = [c for c in columns[:1] if c.table.headings.get(c.position) == "" and c.is_unique]
    columns = [c for c in columns if c in given or c not in numbered or len(columns) < 3]
    headed = {
        (columns[a], columns[b]): rank
        for (a, b), rank in headed_pairs([c.heading for c in columns]).items()
        if {*given} <= {columns[a], columns[b]}
    }

    def in_order(a: Profile, b: Profile) -> Ends:
        kinds = [KINDS.get(c.heading.noun) for c in (a, b)]
        turned = (b, a) in headed or (kinds[1] == "user" and kinds[0] not in (None, "user"))
        return (b, a) if turned else (a, b)

    if len(columns) == 2:
        for c in columns:
            measures = c.heading.is_attribute and c.kind in ("decimals", "dates")
            if c not in given and (measures or c.heading.text in ("weight", "relation")):
                raise _undecided(f"{c.title!r} is not headed like an end", columns, *columns)
        return in_order(*columns), "headings" if headed else "position"
    able = [c for c in columns if c in given or _could_be_an_end(c)]
    if ends := _by_headings({ends: rank for ends, rank in headed.items() if rank < 3}, columns):
        a, b = ends
        # In drug, target, source, the last says where the row is from.
        cited = a.heading.text == "source" and [b] == able[1:2] and a in _few(able)
        if cited and able[0].heading.noun in KINDS and not (given or a.shared(b)):
            raise _undecided(f"{a.title!r} has few values for an end", columns, able[0], b)
        return ends, "headings"
    twins = [ends for ends in headed if set(ends) <= set(able)]
    sharing = None if two_mode else _by_shared_values(able, given, twins)
    if (ends := _by_kinds(able, given)) and not (sharing and _outweigh(sharing, ends)):
        return in_order(*ends), "headings"
    if sharing:
        return in_order(*sharing), "shared values"
    ids = known({value for c in able for value in c.values})
    distinct = [c for c in able if c.kind == "text" or not (two_mode or c in _few(able))]
    matched = [c for c in distinct if 2 * len(c.values & ids) > len(c.values)]
    if len(matched) == 2 and {*given} <= {*matched}:
        return in_order(*matched), "the nodes' ids"
    if twins and all(c.counts_rows or c.is_unique for c in able if c not in twins[0]):
        return twins[0], "headings"
    if (ends := _by_elimination(columns, able, two_mode)) and {*given} <= {*ends}:
        return in_order(*ends), "position and values"
    pairs = [e for e in (*twins, *combinations(able, 2)) if not _are_one(*e)]
    likely = max(
        pairs,
        key=lambda e: (not any(c.is_unique or c.counts_rows for c in e), e[0].shared(e[1])),
        default=columns[:2],
    )
    raise _undecided("nothing shows which two are the ends of an edge", columns, *likely)


def are_two_kinds(a: Profile, b: Profile) -> bool:
    """Whether the headings name different kinds of thing, such as user and film."""
    if headed_pairs([a.heading, b.heading]):
        return False
    nouns = a.heading.noun, b.heading.noun
    kinds = {KINDS.get(noun) for noun in nouns}
    if None not in kinds and len(kinds) == 2:
        return True
    # A director is no company, but a supplier may be one, and a manager is an employee.
    agents = kinds - {None, "user"} and any(c.heading.is_agent for c in (a, b))
    of_things = kinds != {None} or all("id" in c.heading.words for c in (a, b))
    differ = agents or (of_things and not (a.heading.is_role or b.heading.is_role))
    numbered = nouns[0] != nouns[1] and a.kind == b.kind == "integers"
    if differ and numbered and (both := a.values & b.values) and not a.avoids(b):
        raise InputError(
            f"{a.table.path}: {min(both)!r} is in both {a.title!r} and {b.title!r}, which could "
            "number different things. Set `bipartite: true` if so, or else `bipartite: false`."
        )
    return False


def _could_be_an_end(column: Profile) -> bool:
    if column.heading.is_attribute or (column.cells == "").mean() > 0.5:
        return False
    return column.kind in ("text", "mixed", "integers") or (
        column.kind == "flags" and len(column.cells) < ENOUGH_ROWS
    )


def _by_headings(ranks: dict[Ends, int], columns: list[Profile]) -> Ends | None:
    """Of several pairs, the clearest; then the one whose nodes the others only describe."""

    def fits(a: Profile, b: Profile) -> bool:
        if ranks[a, b] == 2:
            return _could_be_an_end(a) and _could_be_an_end(b)
        years = a.heading.text == "from" and all(
            c.numbers.between(1800, 2100).all() for c in (a, b)
        )
        return not (a.kind == "dates" or (years and (a.numbers <= b.numbers.max()).all()))

    fitting = [ends for ends in ranks if fits(*ends)] or [e for e in ranks if not ranks[e]]
    if len(fitting) == 1 and not fits(*fitting[0]) and sum(c.kind == "text" for c in columns) > 1:
        return None
    pairs = [ends for ends in fitting if ranks[ends] == min(map(ranks.__getitem__, fitting))]
    if len(pairs) < 2:
        return next(iter(pairs), None)
    pairs.sort(
        key=lambda e: (-len(e[0].values | e[1].values), ID_WORDS.isdisjoint(e[0].heading[0]))
    )
    if ranks[pairs[0]] and len({*sum(pairs, ())}) == 2 * len(pairs):
        leading = [ends for ends in pairs if set(ends) == set(columns[:2])]
        finest = all(x.determines(y) for ends in pairs for x, y in zip(pairs[0], ends, strict=True))
        if finest and (not leading or _size(leading[0]) < _size(pairs[0])):
            return pairs[0]
        if leading:
            return leading[0]
    raise _undecided(
        "several pairs are headed as ends", [*dict.fromkeys(sum(pairs, ()))], *pairs[0]
    )


def _by_kinds(able: list[Profile], given: list[Profile]) -> Ends | None:
    """The only two kinds of thing, or else the two that lead the table."""
    kinds: dict[str, Profile] = {}
    few = _few(able)
    for c in sorted(able, key=lambda c: (c not in given, ID_WORDS.isdisjoint(c.heading.words))):
        describes = c.heading.noun in GROUPINGS and c in few and c not in able[:2]
        if c.heading.noun in KINDS and not describes:
            kinds.setdefault(KINDS[c.heading.noun], c)
    found = [c for c in able if c in kinds.values()]
    if len(found) > 2:
        usual = [kinds[kind] for kind in ("user", "item") if kind in kinds]
        leading = [c for c in able if not c.is_unique][:2]
        things = [c for c in found if c.heading.noun not in GROUPINGS]
        choices = usual, things, [c for c in found if c in leading]
        found = next((each for each in choices if len(each) == 2), [])
    return (found[0], found[1]) if len(found) == 2 and {*given} <= {*found} else None


def _by_shared_values(able: list[Profile], given: list[Profile], twins: list[Ends]) -> Ends | None:
    """Texts that two columns share are nodes. Numbers also meet by chance, so they need more."""
    if len(able) > 2 and able[0].is_unique and not able[0].table.headings:
        among = [
            c for c in able[1:] if 3 * len(c.values) > len(c.cells) and c.values <= able[0].values
        ]
        if len(among) > 2 or all(_same(able[0], c) for c in able[1:]):
            return None  # Each row may list a node and its neighbours.
    if len(able) > 2 and able[0].counts_rows and able[0] not in given:
        rest, heading = _by_shared_values(able[1:], given, twins), able[0].heading.text
        alike = rest and able[0].is_unique and not _few(able) & {*rest}
        if rest and (rest[0].kind == "text" or rest in twins or alike):
            return rest
        if able[0].table.headings and heading in ROW_NUMBER_HEADINGS:
            return rest if rest and not able[1].heading.is_role else None
    pairs = [e for e in combinations(able, 2) if {*given} <= {*e} and not {*e} <= _few(able)]
    shared = {ends: count for ends in pairs if (count := ends[0].shared(ends[1]))}
    if not shared:
        return None
    close = [ends for ends in shared if shared[ends] >= 0.75 * max(shared.values())]
    if clear := [ends for ends in close if ends in twins or ends[::-1] in twins]:
        return clear[0]
    if (able[0], able[1]) in close:
        return able[0], able[1]
    a, b = best = max(close, key=shared.__getitem__)
    between = able[able.index(a) + 1 : able.index(b)]
    if a.kind == "text":
        enough = 10 * shared[best] >= min(len(a.values), len(b.values))
    else:
        triple = not a.table.headings and between and all(c.kind == "text" for c in between)
        enough = {*between} <= _few(able) and bool(triple or _same(a, b))
    return best if enough and [*shared.values()].count(shared[best]) == 1 else None


def _by_elimination(columns: list[Profile], able: list[Profile], two_mode: bool) -> Ends | None:
    """Ends that share no value: the two that remain, where such ends usually stand."""
    first = columns[0], columns[1]
    plain = [c for c in able if not (c.is_unique or c.is_time or c in _few(able))]
    if len(plain) == 2 and plain[0].kind == plain[1].kind and not _are_one(*plain):
        triple = not able[0].table.headings and len(able) == 3 and able[1].kind == "text"
        if triple or (plain == able[:2] == [*first]) or (two_mode and plain[0].kind == "text"):
            return plain[0], plain[1]
    if first[0].kind == first[1].kind == "decimals" and first[0].shared(first[1]):
        return first
    recurring = [c for c in able if not c.is_unique]
    with_ids = [c for c in recurring if "id" in c.heading.words]
    if len(with_ids) == 2 and with_ids[0] is recurring[0] and not _are_one(*with_ids):
        return with_ids[0], with_ids[1]
    if two_mode and len(able) > 1:
        first = able[0], able[1]
    rest = [c for c in able if c not in first]
    numbers = all(c.kind != "text" and not any(_same(c, end) for end in first) for c in rest)
    # One of the first two has a few kinds, and the other's ids recur in a later column.
    if _few(able) & {*first} and any(x.shared(y) for x, y in combinations(plain, 2)):
        numbers = False
    a, b = first
    own_id = a.is_unique and a.table.headings and (rest or 2 * len(b.values) > len(b.cells))
    fits = {a, b} <= {*able} and (two_mode or numbers) and not (own_id or _are_one(a, b))
    return first if fits else None


def _few(able: list[Profile]) -> set[Profile]:
    """The columns of a few kinds, beside the two with the most values."""
    second = sorted([0, 0, *(len(c.values) for c in able)])[-2]
    return {c for c in able if 1.5 * len(c.values) <= min(second, len(c.cells))}


def _size(ends: Ends) -> int:
    return len(ends[0].values | ends[1].values)


def _same(a: Profile, b: Profile) -> bool:
    return 2 * a.shared(b) >= _size((a, b)) and len(a.cells) >= ENOUGH_ROWS


def _outweigh(sharing: Ends, kinds: Ends) -> bool:
    """user, friend, game is a graph of users; in user, film, stars the numbers meet by chance."""
    a, b = sharing
    if len({KINDS.get(c.heading.noun) for c in sharing} - {None}) > 1:
        return False
    roles = (a.heading.is_role or b.heading.is_role) and (_same(a, b) or b.position == 2)
    return (a.kind == "text" or roles) and (
        a in kinds or b in kinds or _size(sharing) > _size(kinds)
    )


def _are_one(a: Profile, b: Profile) -> bool:
    """Whether they are the id and the name of one thing."""
    return (
        len(a.cells) >= max(ENOUGH_ROWS, 2 * len(a.values)) and a.determines(b) and b.determines(a)
    )


def _undecided(why: str, columns: list[Profile], a: Profile, b: Profile) -> InputError:
    table = a.table
    return InputError(
        f"{table.path} has the columns {quote([c.title for c in columns], 12)}, and {why}. Set "
        f"`source` and `target`, such as {table.option('source', a.position)} and "
        f"{table.option('target', b.position)}"
        + ("." if table.headings else ", or `format: adjacency_list` for rows of neighbours.")
    )
