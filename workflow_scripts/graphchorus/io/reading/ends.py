"""Which two columns are the ends of the edges, and whether they hold two kinds of node."""

from collections.abc import Callable, Iterator, Sequence, Set
from itertools import combinations
from typing import TypeAlias

from graphchorus.common.errors import InputError
from graphchorus.io.reading.columns import ENOUGH_ROWS, Profile
from graphchorus.io.reading.table import quote
from graphchorus.io.reading.vocabulary import (
    GROUPINGS,
    ID_WORDS,
    ROW_NUMBER_HEADINGS,
    SERVING,
    headed_pairs,
)

Ends: TypeAlias = tuple[Profile, Profile]
Known: TypeAlias = Callable[[Set[str]], Set[str]]
"""From cells that may be ids to those of the node table, which is read only if it is needed."""


def choose_ends(
    columns: list[Profile], given: list[Profile], two_mode: bool, known: Known
) -> tuple[Ends, str]:
    """The ends, of which one may be `given`, and their evidence."""
    first = columns[0]
    row_names = first.table.headings.get(first.position) == "" and first.is_unique
    columns = columns[row_names and first not in given and len(columns) > 2 :]
    headed = {
        (columns[a], columns[b]): rank
        for (a, b), rank in headed_pairs([c.heading for c in columns]).items()
        if {*given} <= {columns[a], columns[b]}
    }
    able = [c for c in columns if c in given or _could_be_an_end(c)]

    def clearest_first() -> Iterator[tuple[Sequence[Profile], str]]:
        if len(columns) == 2:
            if not any(c not in given and _describes_an_edge(c) for c in columns):
                yield columns, "headings" if headed else "position"
            return
        yield _by_headings(headed, columns, able), "headings"
        sharing = () if two_mode else _by_shared_values(able, given, headed)
        if not _outweigh(sharing, kinds := _by_kinds(able, given)):
            yield kinds, "headings"
        yield sharing, "shared values"
        ids = known({value for c in able for value in c.values})
        distinct = [c for c in able if c.kind == "text" or not (two_mode or c in _few(able))]
        yield [c for c in distinct if 2 * len(c.values & ids) > len(c.values)], "the nodes' ids"
        yield _by_elimination(columns, able, headed, two_mode), "position and values"

    for ends, evidence in clearest_first():
        if len(ends) == 2 and {*given} <= {*ends}:
            a, b = ends
            turned = (b, a) in headed or (b.heading.kind == "user" != (a.heading.kind or "user"))
            return ((b, a) if turned else (a, b)), evidence
    likely = max(
        (e for e in (*headed, *combinations(able, 2)) if {*e} <= {*able} and not _are_one(*e)),
        key=lambda e: (not any(c.is_unique or c.counts_rows for c in e), e[0].shared(e[1])),
        default=columns[:2],
    )
    raise _undecided("nothing shows which two are the ends of an edge", columns, *likely)


def are_two_kinds(a: Profile, b: Profile) -> bool:
    """Whether the headings name different kinds of thing, such as user and film."""
    if a.heading.noun == b.heading.noun or headed_pairs([a.heading, b.heading]):
        return False
    kinds = {a.heading.kind, b.heading.kind}
    if None not in kinds:  # Teachers who are also listed as students are one set of people.
        people = "user" in kinds and kinds & SERVING
        if people and a.kind == b.kind == "integers" and _same(a, b) and not a.meets(b):
            raise _one_kind_or_two(a, b)
        return len(kinds) == 2 and not (a.kind == "text" and _same(a, b) and not a.meets(b))
    of_things = kinds != {None} or all("id" in c.heading.words for c in (a, b))
    if not (of_things and a.kind == b.kind == "integers" and a.values & b.values) or a.avoids(b):
        return False
    roles = [c.heading for c in (a, b) if c.heading.is_role]
    if not roles and "user" in kinds and a.meets(b):
        return True
    # A manager is an employee; but a director is no company, and a user's target may be a page.
    agents = kinds - {None, "user"} and any(role.is_agent for role in roles)
    targets = kinds != {None} and b.heading.text in ("target", "target id") and a.meets(b)
    if agents or targets or not roles:
        raise _one_kind_or_two(a, b)
    return False


def _one_kind_or_two(a: Profile, b: Profile) -> InputError:
    return InputError(
        f"{a.table.path}: {min(a.values & b.values)!r} is in both {a.title!r} and {b.title!r}, "
        "which could number different things. Set `bipartite: true` if so, or else "
        "`bipartite: false`."
    )


def _describes_an_edge(column: Profile) -> bool:
    measures = column.heading.is_attribute and column.kind in ("decimals", "dates")
    return measures or column.heading.text in ("weight", "relation")


def _could_be_an_end(column: Profile) -> bool:
    kinds = ["text", "mixed", "integers"] + ["flags"] * (len(column.cells) < ENOUGH_ROWS)
    mostly_given = (column.cells == "").mean() <= 0.5
    return not column.heading.is_attribute and mostly_given and column.kind in kinds


def _by_headings(
    headed: dict[Ends, int], columns: list[Profile], able: list[Profile]
) -> Sequence[Profile]:
    """Of several pairs, the clearest; then the one whose nodes the others only describe."""

    def fits(a: Profile, b: Profile) -> bool:
        if headed[a, b] > 1:
            return headed[a, b] == 2 and {a, b} <= {*able}
        years = a.heading.text == "from" and a.numbers.between(1800, b.numbers.max()).all()
        period = a.kind == "dates" or (years and b.numbers.max() <= 2100)
        return not (period and len({*able} - {a, b}) > 1)

    ranks = {ends: rank for ends, rank in headed.items() if fits(*ends)}
    pairs = [ends for ends, rank in ranks.items() if rank == min(ranks.values())]
    if not pairs:
        return ()
    pairs.sort(key=lambda e: (-_size(e), ID_WORDS.isdisjoint(e[0].heading.words)))
    a, b = best = pairs[0]
    # In drug, target, source, the last says where the row is from.
    if [b] == able[1:2] and able[0].heading.kind and a in _few(able) and not a.shared(b):
        raise _undecided(f"{a.title!r} has few values for an end", columns, able[0], b)
    # In From Bank, Account, To Bank, Account, the headed pair only groups the ends.
    finer = [c for c in able if c.position - 1 in (a.position, b.position) and c not in best]
    alike = len(finer) == 2 and finer[0].heading.noun == finer[1].heading.noun
    if alike and ranks[best] == 2 and finer[0].shared(finer[1]) and _size(finer) > 2 * _size(best):
        raise _undecided(f"{a.title!r} may only group the ends", columns, *finer)
    if len(pairs) == 1:
        return best
    if ranks[best] and len({*sum(pairs, ())}) == 2 * len(pairs):
        leading = [ends for ends in pairs if {*ends} == {*columns[:2]}]
        finest = all(a.determines(x) and b.determines(y) for x, y in pairs)
        if choices := leading + [best] * finest:
            return max(choices, key=_size)
    raise _undecided("several pairs are headed as ends", [*dict.fromkeys(sum(pairs, ()))], a, b)


def _by_kinds(able: list[Profile], given: list[Profile]) -> Sequence[Profile]:
    """The only two kinds of thing, or else the usual two, or the two that lead the table."""
    kinds: dict[str, Profile] = {}
    minor = _few(able) - {*able[:2]}
    for c in sorted(able, key=lambda c: (c not in given, ID_WORDS.isdisjoint(c.heading.words))):
        if c.heading.kind and not (c.heading.noun in GROUPINGS and c in minor):
            kinds.setdefault(c.heading.kind, c)
    found = [c for c in able if c in kinds.values()]
    usual = [c for c in found if c.heading.kind in ("user", "item")]
    things = [c for c in found if c.heading.noun not in GROUPINGS]
    leading = [c for c in [c for c in able if not c.is_unique][:2] if c in found]
    return next((each for each in (found, usual, things, leading) if len(each) == 2), ())


def _by_shared_values(
    able: list[Profile], given: list[Profile], headed: dict[Ends, int]
) -> Sequence[Profile]:
    """Texts that two columns share are nodes. Numbers also meet by chance, so they need more."""
    few = _few(able)
    if len(able) > 2 and (first := able[0]) not in given:
        listed = [c for c in able if 3 * len(c.values) > len(c.cells) and c.values <= first.values]
        alike = len(listed) > 3 or all(_same(first, c) for c in able[1:])
        if first.is_unique and alike and not first.table.headings:
            return ()  # Each row may list a node and its neighbours.
        if first.counts_rows:  # Row numbers share values with any numbered nodes.
            rest = _by_shared_values(able[1:], given, headed)
            clear = rest and (rest[0].kind == "text" or rest in headed)
            if clear or (rest and first.is_unique and not few & {*rest}):
                return rest
            if first.table.headings and first.heading.text in ROW_NUMBER_HEADINGS:
                return () if able[1].heading.is_role else rest
    pairs = [e for e in combinations(able, 2) if {*given} <= {*e} and not {*e} <= few]
    shared = {ends: count for ends in pairs if (count := ends[0].shared(ends[1]))}
    close = [ends for ends in shared if shared[ends] >= 0.75 * max(shared.values())]
    clearer = [e for e in close if e in headed or e[::-1] in headed]
    if clearer := clearer or [e for e in close if [*e] == able[:2]]:
        return clearer[0]
    if not close or [*shared.values()].count(max(shared.values())) > 1:
        return ()
    a, b = best = max(close, key=shared.__getitem__)
    if a.kind == "text":
        return best if 10 * shared[best] >= min(len(a.values), len(b.values)) else ()
    between = {*able[able.index(a) + 1 : able.index(b)]}
    triple = not a.table.headings and {c.kind for c in between} == {"text"}
    return best if between <= few and (triple or _same(a, b)) else ()


def _by_elimination(
    columns: list[Profile], able: list[Profile], headed: dict[Ends, int], two_mode: bool
) -> Sequence[Profile]:
    """Ends that share few values or none: two that no other column rivals."""
    recurring = [c for c in able if not (c.is_unique or c.counts_rows or c.is_time)]
    few = _few(able)
    many = [c for c in recurring if c not in few]
    many = [c for c in many if c.kind == "text"] if two_mode else many
    alone = len(many) == 2 and many[0].kind == many[1].kind and not _are_one(*many)
    triple = len(able) == 3 and not able[0].table.headings and able[1].kind == "text"
    if alone and (triple or two_mode or many == columns[:2]):
        return many
    paired = [ends for ends in headed if {*recurring} <= {*ends} <= {*able}]
    with_ids = [c for c in recurring if "id" in c.heading.words]
    if paired or (len(with_ids) == 2 and recurring[0] in with_ids and not _are_one(*with_ids)):
        return paired[0] if paired else with_ids
    a, b = first = able[:2] if two_mode and len(able) > 1 else columns[:2]
    if a.kind == b.kind == "decimals":  # Such as arXiv's ids, or whole numbers that NumPy saved.
        return first if a.shared(b) else ()
    rest = [c for c in able if c not in first]
    rivals = any(c.kind == "text" or _same(c, a) or _same(c, b) for c in rest)
    if few & {a, b} and len(a.cells) >= ENOUGH_ROWS:  # They may be a few users, or mere kinds.
        rivals |= a.is_unique or any(x.shared(y) for x, y in combinations(able, 2))
        rivals |= a.kind != "text" and (b in few or b.kind == "text")
    own_id = a.is_unique and a.table.headings and (rest or 2 * len(b.values) > len(b.cells))
    unfit = own_id or _are_one(a, b) or (rivals and not two_mode)
    return first if {a, b} <= {*able} and not unfit else ()


def _outweigh(sharing: Sequence[Profile], kinds: Sequence[Profile]) -> bool:
    """user, friend, game is a graph of users; in user, film, stars the numbers meet by chance."""
    if not sharing or len({c.heading.kind for c in sharing} - {None}) > 1:
        return False
    a, b = sharing
    roles = (a.heading.is_role or b.heading.is_role) and (_same(a, b) or b.position == 2)
    return (a.kind == "text" or roles) and bool({a, b} & {*kinds} or _size(sharing) > _size(kinds))


def _few(able: list[Profile]) -> set[Profile]:
    """The columns of a few kinds, beside the two with the most values."""
    second = sorted([0, 0, *(len(c.values) for c in able if not c.is_time)])[-2]
    return {c for c in able if 1.5 * len(c.values) <= min(second, len(c.cells))}


def _size(ends: Sequence[Profile]) -> int:
    return len({value for end in ends for value in end.values})


def _same(a: Profile, b: Profile) -> bool:
    return 2 * a.shared(b) >= _size((a, b)) and len(a.cells) >= ENOUGH_ROWS


def _are_one(a: Profile, b: Profile) -> bool:
    """Whether they are the id and the name of one thing."""
    recurring = len(a.cells) >= max(ENOUGH_ROWS, 2 * len(a.values))
    return recurring and a.determines(b) and b.determines(a)


def _undecided(why: str, columns: list[Profile], a: Profile, b: Profile) -> InputError:
    table = a.table
    return InputError(
        f"{table.path} has the columns {quote([c.title for c in columns], 12)}, and {why}. Set "
        f"`source` and `target`, such as {table.option('source', a.position)} and "
        f"{table.option('target', b.position)}"
        + ("." if table.headings else ", or `format: adjacency_list` for rows of neighbours.")
    )
