"""A shop whose users and items each have one of three tastes, which ends their ids."""

import numpy as np
import pandas as pd

import graphchorus as gc


def taste(ids):
    return np.array([int(id_[-1]) for id_ in ids])


USERS, ITEMS = (np.array([f"{x}{k}_{k % 3}" for k in range(n)]) for x, n in (("u", 90), ("i", 60)))
_CHANCES = np.where(taste(USERS)[:, None] == taste(ITEMS), 0.35, 0.01)
_USER, _ITEM = np.nonzero(np.random.default_rng(0).random(_CHANCES.shape) < _CHANCES)
PURCHASES = pd.DataFrame({"user": USERS[_USER], "item": ITEMS[_ITEM]})
NEW = pd.DataFrame({"user": "u_new_0", "item": ITEMS[:12:3]})


def earlier(described=(*ITEMS, "i_cold_2")):
    """The nodes of one side have a genre, and one of them has no link."""
    nodes = pd.DataFrame(
        {"id": described, "genre": np.array(["jazz", "folk", "rock"])[taste(described)]}
    )
    return gc.read_graph(PURCHASES, nodes=nodes, bipartite=True, features=["genre"])


def later():
    return gc.read_graph(pd.concat([PURCHASES, NEW]), bipartite=True)


def answers(model):
    return model.score_pairs([(user, item) for user in USERS[:2] for item in ITEMS[:3]])
