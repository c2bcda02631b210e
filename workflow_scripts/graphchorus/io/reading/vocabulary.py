"""What headings and marks mean in most people's files."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ID_WORDS = _set("id ids idx index key no nr node vertex entity")
NAME_WORDS = _set("name title symbol code")
ROW_NUMBER_HEADINGS = frozenset({"", "id", "index", "no", "no.", "nr", "row", "unnamed:_0"})
LABEL_HEADINGS = ("label", "labels", "class")
NAME_HEADINGS = ("name", "display_name", "full_name")
COMMENT_MARKS = ("#", "%")
TOTAL_WORDS = ("total", "totals", "total:", "grand total", "sum")
TRUE, FALSE = _set("1 1.0 true t yes y"), _set("0 0.0 false f no n")
MISSING_MARKS = _set(
    "na n/a n.a. #n/a <na> nan null none \\n - – — ? . #div/0! #name? #null! #num! #ref! #value!"
)
"""In lower case. They are ids like any other."""

_GENERAL = ("source src from", "target tgt trg dst dest destination to")
_ROLES = (
    ("source src from sender origin orig org", f"{_GENERAL[1]} recipient receiver"),
    *(("head", "tail"), ("subject subj", "object obj"), ("caller", "callee"), ("payer", "payee")),
    *(("lender", "borrower"), ("citing", "cited"), ("follower", "followee followed")),
)
_PEERS = """parent child|ego alter|bait prey|predator prey|winner loser|buyer seller|debtor creditor
    |exporter importer|mentor mentee|donor recipient|regulator target|tf target|regulator gene"""
"""Roles of one kind of node that do not say which is the source."""
_MARKERS = (
    "1 2|0 1|a b|x y|u v|u i|i j|h t|s t|s o|start end|left right|first second|home away|out in|"
)
_MARKERS += "pre post|init term|debit credit|orig resp|pickup dropoff|departure arrival"
_SIDES = [
    *((_set(a), _set(b), int(k > 0)) for k, (a, b) in enumerate((_GENERAL, *_ROLES))),
    *((_set(a), _set(b), 3) for a, b in map(str.split, _MARKERS.split("|"))),
]
"""The words of sources, the words of targets, and the rank of such a pair of headings."""
_SIDE_WORDS = frozenset().union(*(a | b for a, b, _ in _SIDES))
_PEER_PAIRS = {*map(_set, _PEERS.split("|"))}

_PEOPLE = "user uid person customer client member visitor viewer reader listener shopper buyer "
_PEOPLE += "author actor student employee player patient voter reviewer developer account inventor"
_PEOPLE += " cust usr worker director"
_THINGS = """item iid product sku asin movie film anime show video book isbn song track album artist
    playlist game app recipe joke news post question tag hashtag keyword term word course skill job
    repo repository package event club committee board bill venue poi place station airport shop
    merchant restaurant hotel ad page url drug compound chemical disease phenotype symptom pathway
    mirna lncrna circrna microbe metabolite doctor teacher plant pollinator host parasite species
    ingredient subreddit forum thread stock problem session basket order patent task prod"""
SERVING = _set("teacher doctor")
"""People who are a kind of their own beside those they serve, unless they are among them."""
GROUPINGS = _set(
    """topic class school project group team location city country store brand device site channel
    category genre department"""
)
"""Kinds of thing that often just describe a row."""
_ALIKE = (_PEOPLE, "gene protein", "company firm business bank", "paper article document doc")
KINDS = {
    word: words.split()[0]
    for words in (*_ALIKE, *_THINGS.split(), *sorted(GROUPINGS))
    for word in words.split()
}
"""The kind of thing that a noun names. Nouns that may name the same nodes share a kind."""
_ROLE = r".?|.*(er|or|ee|ed|ing|ent|ant|our|by|friend)s?|child|boss|contact|spouse|prey|ref.*|link"
_ROLE += "|similar|next|prev|previous|mention|reply|match|citation|counterparty|peer|dependency"
_ROLE += "|follows|knows|trusts|likes|cites|bought|.*nym|.*mate|colleague|relative|rival|ally"

_MEASURES = _set(
    """weight score count amount rating value price cost total sum quantity qty balance distance
    length duration depth rank age size bytes port lat latitude lon lng longitude confidence freq
    frequency strength date datetime time timestamp ts year month day week hour step at of type
    kind status label relation predicate sign comment memo note notes description"""
)
_OF_A_ROW = r"(edge|link|row|interaction|transaction|txn) id|unnamed 0|of .*"

HEADINGS = {
    "weight": [r"(edge )?weights?"],
    "relation": [
        r"(edge )?(relation|predicate)s?",
        r"(rel|relation|relationship|predicate)( (type|name|label|id))?|edge type|metaedge",
    ],
    "time": [r"(unix )?(timestamp|time stamp)|ts", r"date ?time", r"time", r"date"],
    "is_link": [r"(is|has) (link|edge)|(link |edge )?exists?|(is )?(linked|connected)"],
    "node_type": [r"(node|entity) (type|kind)", r"type|kind"],
}
"""The headings of each role, clearest first, as `Heading.text` spells them."""
LIKE_A_TIME = [
    r"(.* )?(start|started|created|creation|pickup|departure)( .*)?",
    r"(.* )?(time|timestamp|ts|t|date|datetime|day|month|when|sent|epoch|at|on|datum|fecha)( .*)?",
    r"\w+ed",
]
"""These head a time only above dates or Unix timestamps."""
LIKE_A_LINK = r"(?!state )(.* )?(labels?|class|link|edge|interact(ion|s)|association|truth)"
LIKE_A_LINK += r"|y|target|outcome|gold|(is )?(positive|match|true|real)"
_USUAL = r"id|node( id)?|name|label|weight|timestamp|source|target|from|to|src|dst|sender|subject"
_TYPE = r"(?i)(?<=\w):(token|float|double|int|long|string|bool|date|local)\w*(\[\])?$"
_CAMEL_CASE = r"(?<=[a-z])(?=[A-Z])(?!RNA)|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})"
_NO_NOUNS = ID_WORDS | NAME_WORDS | _SIDE_WORDS
_STEMS = "|".join([*KINDS, *(word for word in _SIDE_WORDS if word[1:]), "node", "entity"])
_GLUED = rf"({_STEMS})(node)?(id|name|a|b)?"


class Heading(NamedTuple):
    """A heading's words, without case or decoration.

    >>> Heading.of("~userId:token").words, Heading.of("Weight (kg)").words
    (('user', 'id'), ('weight',))
    """

    words: tuple[str, ...]

    @staticmethod
    @lru_cache(4096)
    def of(heading: str) -> "Heading":
        plain = re.sub(_CAMEL_CASE, " ", re.sub(_TYPE, "", heading[:200])).casefold()
        plain = re.sub(
            r"(?<=.)[(\[](.*)[)\]]$", lambda m: f" {m[1]}" * (m[1] in _SIDE_WORDS), plain
        )
        words: list[str] = []
        for word in re.findall(r"[^\W\d_]+|\d+", plain):
            parts = re.fullmatch(_GLUED, word)
            words += filter(None, parts.groups()) if parts else [word]
        return Heading(tuple(w[:-1] if w[-1] == "s" and w[:-1] in KINDS else w for w in words))

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def noun(self) -> str:
        """What the column lists, such as `film` for `target_film_id`."""
        return "".join([w for w in self.words if w in KINDS or w not in _NO_NOUNS][-1:])

    @property
    def kind(self) -> str | None:
        return KINDS.get(self.noun)

    @property
    def is_role(self) -> bool:
        """Whether it names a part that a node plays, such as `manager`, and no kind of node."""
        return self.noun not in KINDS and bool(re.fullmatch(_ROLE, self.noun))

    @property
    def is_agent(self) -> bool:
        """Whether that part is one that people or firms play."""
        return self.is_role and bool(re.fullmatch(r"(?!neighbo|other).*[eo]rs?", self.noun))

    @property
    def is_attribute(self) -> bool:
        """Whether it describes an edge or one of its ends, and so heads no end."""
        return self.noun in _MEASURES or bool(re.fullmatch(_OF_A_ROW, self.text))

    @property
    def is_usual(self) -> bool:
        return bool(re.fullmatch(_USUAL, self.text))


def headed_pairs(headings: Sequence[Heading]) -> dict[tuple[int, int], int]:
    """The places of headings that differ only by a pair of words such as from and to, and a rank.

    0 is source and target; 1 another pair of roles; 2 a pair such as gene1, gene2 or src_ip,
    dst_ip; and 3 one that need not be ends, such as x1, x2.
    """
    marked = _SIDE_WORDS.union(*_PEER_PAIRS)
    # x17 and 0.25 are no ends, and a wide table has thousands of their like.
    numbered = re.compile(r".* (\d{2,3}|[3-9])|\d+( \d+| e)+").fullmatch
    sided = [
        (k, h.words) for k, h in enumerate(headings) if marked & {*h.words} and not numbered(h.text)
    ]
    ranks: dict[tuple[int, int], int] = {}
    exact: set[tuple[int, int]] = set()
    for (a, first), (b, second) in permutations(sided, 2):
        own = [[w for w in x if w not in y] for x, y in ((first, second), (second, first))]
        x, y = (" ".join(w for w in words if w not in ID_WORDS) for words in own)
        stem = {*first} & {*second}
        rank = next((rank for xs, ys, rank in _SIDES if x in xs and y in ys), None)
        if rank == 3:
            ranks[a, b] = 2 if any(w in KINDS or w in ID_WORDS for w in stem) else 3
        elif rank is not None:
            ranks[a, b] = 2 if stem - ID_WORDS else int(rank or len(first + second) > 2)
        elif a < b and {x, y} in _PEER_PAIRS:
            ranks[a, b] = 2
        exact |= {(a, b)} if (a, b) in ranks and len(own[0] + own[1]) == 2 else set()
    # Among from, from_id, to and to_id, there are only two pairs.
    paired = {k for pair in exact for k in pair}
    return {pair: rank for pair, rank in ranks.items() if pair in exact or paired.isdisjoint(pair)}


def name_both_ends(cells: Sequence[str]) -> bool:
    return min(headed_pairs([*map(Heading.of, {*cells[:200]})]).values(), default=2) < 2


def are_familiar(cells: Sequence[str]) -> bool:
    """Whether they name both ends, or two of them are words that often head a column."""
    words = [Heading.of(cell) for cell in {*cells[:200]} if not re.search(r"\d", cell)]
    familiar = [h for h in words if h.is_usual or h.is_attribute or h.kind]
    return len(familiar) > 1 or name_both_ends(cells)
