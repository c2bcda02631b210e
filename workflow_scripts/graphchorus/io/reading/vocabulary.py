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
TRUE, FALSE = _set("1 1.0 true yes"), _set("0 0.0 false no")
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
_MARKERS = tuple(zip("1axuuihss", "2byvijtto", strict=True))
_MARKERS += (
    ("start", "end"),
    ("left", "right"),
    ("first", "second"),
    ("home", "away"),
    ("out", "in"),
)
_SIDES = [[_set(side) for side in pair] for pair in (_GENERAL, *_ROLES, *_MARKERS)]
_SIDE_WORDS = frozenset().union(*(side for pair in _SIDES for side in pair))

_PEOPLE = "user uid person customer client member visitor viewer reader listener shopper buyer "
_PEOPLE += "author actor student employee player patient voter reviewer developer account"
_THINGS = """item iid product sku asin movie film anime show video book isbn song track album artist
    playlist game app recipe joke news post question tag topic keyword term word course class school
    skill job project repo repository package event group club team committee board bill venue poi
    place location city country station airport store shop merchant restaurant hotel brand device ad
    page url drug compound chemical disease phenotype symptom pathway mirna lncrna doctor teacher
    plant pollinator host parasite species site ingredient subreddit channel forum thread"""
_ALIKE = (_PEOPLE, "gene protein", "company firm business bank", "paper article document doc")
KINDS = {word: words.split()[0] for words in (*_ALIKE, *_THINGS.split()) for word in words.split()}
"""The kind of thing that a noun names. Nouns that may name the same nodes share a kind."""
_ROLE = r".?|.*(er|or|ee|ed|ing|ent|ant|our|by|friend)s?|child|boss|contact|spouse|prey|ref.*|link"

_MEASURES = _set(
    """weight score count amount rating value price cost total sum quantity qty balance distance
    length duration depth rank age size bytes port lat latitude lon lng longitude confidence freq
    frequency strength date datetime time timestamp ts year month day week hour step at of type
    kind status label relation predicate sign comment memo note notes description"""
)
_OWN_ID = r"(edge|link|row|interaction|transaction|txn|order) id|unnamed 0"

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
    r"(.* )?(start|started|created|creation)( .*)?",
    r"(.* )?(time|timestamp|ts|t|date|datetime|day|month|when|sent|epoch|at|on|datum|fecha)( .*)?",
    r"\w+ed",
]
"""These head a time only above dates or Unix timestamps."""
LIKE_A_LINK = r"(edge |link |true )?labels?|y|class|link|edge|interaction|interacts|(ground )?truth"
_USUAL = r"id|node( id)?|name|label|weight|timestamp|source|target|from|to|src|dst|sender|subject"
_TYPE = r"(?i)(?<=\w):(token|float|double|int|long|string|bool|date|local)\w*(\[\])?$"
_GLUED = rf"({'|'.join([*KINDS, *(w for w in _SIDE_WORDS if w[1:]), 'node'])})(node)?(id|name|a|b)?"


class Heading(NamedTuple):
    """A heading's words, without case or decoration.

    >>> Heading.of("~userId:token").words, Heading.of("Weight (kg)").words
    (('user', 'id'), ('weight',))
    """

    words: tuple[str, ...]

    @staticmethod
    @lru_cache(4096)
    def of(heading: str) -> "Heading":
        plain = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(_TYPE, "", heading[:200])).casefold()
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
        plain = [w for w in self.words if w not in ID_WORDS | NAME_WORDS | _SIDE_WORDS]
        return "".join(plain[-1:])

    @property
    def is_role(self) -> bool:
        """Whether it names a part that a node plays, such as `manager`, and no kind of node."""
        return self.noun not in KINDS and bool(re.fullmatch(_ROLE, self.noun))

    @property
    def is_attribute(self) -> bool:
        """Whether it describes an edge or one of its ends, and so heads no end."""
        last = self.noun if self.words[:1] != ("of",) else "of"
        return last in _MEASURES or bool(re.fullmatch(_OWN_ID, self.text))

    @property
    def is_familiar(self) -> bool:
        """Whether it is a word that often heads a column. Unlike user1, no id is spelled so."""
        known = self.is_usual or self.is_attribute or self.noun in KINDS
        return known and not any(map(str.isdecimal, self.words))

    @property
    def is_usual(self) -> bool:
        return bool(re.fullmatch(_USUAL, self.text))


def headed_pairs(headings: Sequence[Heading]) -> dict[tuple[int, int], int]:
    """The places of headings that differ only by a pair of words such as from and to, and a rank.

    0 is source and target; 1 another pair of roles; 2 a pair such as gene1, gene2 or src_ip,
    dst_ip; and 3 one that need not be ends, such as x1, x2.
    """
    sided = [(k, h.words) for k, h in enumerate(headings) if _SIDE_WORDS.intersection(h.words)]
    ranks: dict[tuple[int, int], int] = {}
    for (a, first), (b, second) in permutations(sided, 2):
        own = [[w for w in x if w not in y] for x, y in ((first, second), (second, first))]
        marks = [" ".join(w for w in words if w not in ID_WORDS) for words in own]
        family = next((f for f, (x, y) in enumerate(_SIDES) if marks[0] in x and marks[1] in y), -1)
        stem = {*first} & {*second}
        if 0 <= family <= len(_ROLES):
            ranks[a, b] = 2 if stem - ID_WORDS else int(family > 0 or len(first + second) > 2)
        elif family > 0:
            ranks[a, b] = 2 if any(w in KINDS or w in ID_WORDS for w in stem) else 3
    return ranks


def name_both_ends(cells: Sequence[str]) -> bool:
    return min(headed_pairs([Heading.of(cell) for cell in cells[:200]]).values(), default=2) < 2
