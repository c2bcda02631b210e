"""Timed graphs with known habits."""

import numpy as np
import pandas as pd

import graphchorus as gc


def messages(rows=3000, people=150, seed=0, repeats=0.4):
    """People are active for a while, and then write to others who are, or answer a late message."""
    rng, found = np.random.default_rng(seed), []
    peaks, zeal = rng.uniform(-0.1, 1.1, people), rng.lognormal(0, 0.7, people)
    for row in range(rows):
        chances = zeal * (np.exp(-(((row / rows - peaks) / 0.15) ** 2)) + 0.01)
        pair = rng.choice(people, 2, replace=False, p=chances / chances.sum())
        if found and rng.random() < repeats:
            pair = found[-rng.integers(1, min(row, rows // 20) + 1)][::-1]
        found.append(pair)
    frame = pd.DataFrame(found, columns=["source", "target"]).map("p{}".format)
    return frame.assign(time=pd.Timestamp("2024-01-01") + pd.to_timedelta(range(rows), unit="h"))


def read(frame, **keys):
    return gc.read_graph(edges=frame, **{"directed": False} | keys)


def pairs_of(frame):
    return [frozenset(pair) for pair in zip(frame["source"], frame["target"], strict=True)]
