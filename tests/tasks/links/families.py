"""A typed graph whose rules are known."""

import numpy as np
import pandas as pd


def family_triples(seed=0, prefix="p", families=30, kept=0.9):
    """Three generations in each family. A share `kept` of the facts is listed, with its twins.

    `married_to` is symmetric and `child_of` the inverse of `parent_of`. A parent's parent is a
    `grandparent_of`, and a family `lives_in` one of five towns.
    """
    rng, rows = np.random.default_rng(seed), []

    def add(*twins):
        rows.extend(twins if rng.random() < kept else ())

    for family in range(families):
        a, b, c, d, *young = people = [f"{prefix}{7 * family + k}" for k in range(7)]
        for x, y in ((a, b), (c, d)):
            add((x, "married_to", y), (y, "married_to", x))
        for parent, child in [(a, c), (b, c), *((p, k) for p in (c, d) for k in young)]:
            add((parent, "parent_of", child), (child, "child_of", parent))
        for old, child in ((p, k) for p in (a, b) for k in young):
            add((old, "grandparent_of", child))
        for person in people:
            add((person, "lives_in", f"{prefix}_town{family % 5}"))
    return pd.DataFrame(rows, columns=["source", "relation", "target"])
