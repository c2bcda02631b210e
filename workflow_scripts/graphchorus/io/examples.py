"""`graphchorus examples`: the files that the manual works on.

The flights are real. All other files are made up, each with a pattern for its task to find.
"""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.random import RandomState

from graphchorus.common.arrays import Floats, Ints
from graphchorus.common.errors import InputError
from graphchorus.common.files import save_text

Tables = dict[str, pd.DataFrame]

FIRST_NAMES = "ada ben cai dev eva fay gus hal ida jon kim leo mia ned oli pia raj sam tom uma"
NAMES = np.array(
    [f"{first}.{last}" for last, first in product("bcdfghklmn", FIRST_NAMES.split(" "))]
)
PAY_BY_TEAM = {"design": 52, "finance": 68, "sales": 45, "software": 75}
TOWNS = ("Bergen", "Cork", "Graz", "Lyon", "Porto")
GOODS_BY_HOBBY = {
    "baking": "flour yeast whisk scales sieve apron tin mixer spatula rolling_pin",
    "camping": "tent stove lantern compass map hammock flask backpack tarp sleeping_bag",
    "cycling": "helmet pump saddle bell chain tyre pedals pannier mudguard bike_lock",
    "gardening": "spade rake hose seeds trowel shears compost gloves planter wheelbarrow",
    "painting": "easel canvas brushes palette acrylics charcoal varnish pastels ink sketchbook",
    "sewing": "needles thread pins thimble scissors buttons zips bobbins chalk tape_measure",
}


def write_examples(folder: Path) -> list[str]:
    """The names of the files. None is written if one would replace a file that differs."""
    flights = Path(__file__).parent / "builtin" / "us_flights.csv"
    texts = {"flights.csv": flights.read_text("utf-8")}
    for make in (_staff, _bank, _messages, _purchases, _families, _ratings):
        # NumPy keeps this generator's stream fixed between versions, unlike that of `default_rng`.
        texts |= {name: table.to_csv(index=False) for name, table in make(RandomState(0)).items()}
    for name, text in texts.items():
        if (path := folder / name).exists() and path.read_bytes() != text.encode():
            raise InputError(
                f"{path} exists, and is not the example of that name. Choose another folder: "
                "graphchorus examples FOLDER"
            )
    for name, text in texts.items():
        save_text(folder / name, text)
    return list(texts)


def _draw_pairs(odds: Floats, count: int, random: RandomState) -> Ints:
    """Distinct cells of a table, each in proportion to its odds."""
    cells = random.choice(odds.size, count, replace=False, p=odds.ravel() / odds.sum())
    return np.column_stack(np.divmod(np.sort(cells), odds.shape[1]))


def _staff(random: RandomState) -> Tables:
    """People work mostly with teammates at nearby desks. Pay follows team and years of service."""
    teams, years = random.choice(list(PAY_BY_TEAM), len(NAMES)), random.randint(20, size=len(NAMES))
    desks = random.rand(len(NAMES))
    odds = 1 + 120 * (teams[:, None] == teams) * np.exp(-np.abs(desks[:, None] - desks) / 0.04)
    pairs = _draw_pairs(np.triu(odds, 1), 900, random)
    links = pd.DataFrame(NAMES[pairs], columns=["source", "target"])
    nearest = np.lexsort([desks, teams != "design"])[:4]
    newcomer = pd.DataFrame({"source": "zoe", "target": NAMES[nearest]})
    pay = pd.Series(teams).map(PAY_BY_TEAM) + 1.5 * years + random.normal(0, 3, len(NAMES))
    people, known = pd.DataFrame({"id": NAMES, "years": years}), random.rand(len(NAMES)) < 0.8
    return {
        "colleagues.csv": links,
        "newer.csv": pd.concat([links, newcomer]),
        "people.csv": people.assign(team=np.where(known, teams, "")),
        "pay.csv": people.assign(pay=pay.round(1).where(known)),
    }


def _bank(random: RandomState) -> Tables:
    """A tenth of the accounts are fraudulent. They tend to be young, and to pay each other."""
    ids, fraud = np.array([f"A{k:03}" for k in range(600)]), random.rand(600) < 0.1
    odds = np.where(fraud[:, None] & fraud, 6.0, 1) * ~np.eye(600, dtype=bool)
    transfers = pd.DataFrame(ids[_draw_pairs(odds, 2400, random)], columns=["payer", "payee"])
    status = np.where(random.rand(600) < 0.7, np.where(fraud, "fraud", "honest"), "")
    months = random.geometric(np.where(fraud, 1 / 12, 1 / 40))
    accounts = pd.DataFrame({"account": ids, "age_months": months, "status": status})
    return {"transfers.csv": transfers, "accounts.csv": accounts}


def _messages(random: RandomState) -> Tables:
    """People are active for a while, and write to others who are, or answer a recent message."""
    peaks, zeal = random.uniform(-0.1, 1.1, 100), random.lognormal(0, 0.7, 100)
    pairs: list[Ints] = []
    for row in range(count := 1440):
        odds = zeal * (np.exp(-(((row / count - peaks) / 0.15) ** 2)) + 0.01)
        pair = random.choice(100, 2, replace=False, p=odds / odds.sum())
        answers = row and random.rand() < 0.4
        pairs.append(pairs[-1 - random.randint(min(row, 72))][::-1] if answers else pair)
    table = pd.DataFrame(NAMES[np.array(pairs)], columns=["sender", "recipient"])
    table["time"] = pd.date_range("2024-01-01", periods=count, freq="h")
    return {"messages.csv": table[:-24], "today.csv": table[-24:]}


def _purchases(random: RandomState) -> Tables:
    """Each customer buys mostly for one hobby."""
    goods = np.array([own.split() for own in GOODS_BY_HOBBY.values()])
    hobby_of_good = np.arange(len(goods)).repeat(goods.shape[1])
    suits = random.randint(len(goods), size=(len(NAMES), 1)) == hobby_of_good
    odds = np.where(suits, 25, 1) * random.lognormal(0, 0.5, goods.size)
    users, items = _draw_pairs(odds, 1400, random).T
    return {"purchases.csv": pd.DataFrame({"user": NAMES[users], "item": goods.ravel()[items]})}


def _families(random: RandomState) -> Tables:
    """Three generations live in one town. A tenth of the facts about them is left out."""
    facts: list[tuple[str, str, str]] = []
    for number, family in enumerate(NAMES[:140].reshape(-1, 7)):
        old, middle, young = family[:2], family[2:4], family[4:]
        facts += [(a, "parent_of", b) for a, b in product(old, middle[:1])]
        facts += [(a, "parent_of", b) for a, b in product(middle, young)]
        facts += [(a, "grandparent_of", b) for a, b in product(old, young)]
        facts += [(person, "lives_in", TOWNS[number % len(TOWNS)]) for person in family]
    table = pd.DataFrame(facts, columns=["source", "relation", "target"])
    return {"facts.csv": table[random.rand(len(table)) < 0.9]}


def _ratings(random: RandomState) -> Tables:
    """Of 100 traders, 15 are distrusted by nearly all."""
    pairs = _draw_pairs(1 - np.eye(100), 1200, random)
    trusted = (pairs[:, 1] >= 15) ^ (random.rand(len(pairs)) < 0.05)
    table = pd.DataFrame(NAMES[pairs], columns=["source", "target"])
    return {"ratings.csv": table.assign(weight=np.where(trusted, 1, -1))}
