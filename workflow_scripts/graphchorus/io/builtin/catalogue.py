"""The built-in datasets, as `catalogue.yaml` lists them. Planning reads this: keep it light."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

from graphchorus.graph.stats import GraphStats


@dataclass(frozen=True)
class File:
    """One file to download."""

    path: str
    """Its place in a mirror, and in the download folder."""
    url: str
    sha256: str


@dataclass(frozen=True)
class Builtin:
    """A dataset that a study can ask for by name."""

    name: str
    format: str
    """The module of this package whose `read` turns the files into a graph."""
    files: tuple[File, ...]
    """In the order that `read` takes them; none for an embedded graph."""
    stats: GraphStats
    about: str
    credit: str
    licence: str
    synthetic: bool = False
    arguments: dict[str, str] = field(default_factory=dict)
    """What `read` takes beside the files."""


@cache
def catalogue() -> dict[str, Builtin]:
    """Every built-in dataset, by name."""
    # The C loader is several times faster, but PyYAML can be built without it.
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    listing = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), loader)
    builtins = {}
    for name, entry in listing["datasets"].items():
        files = tuple(
            File(path, _address(path, listing["addresses"]), sha256)
            for path, sha256 in entry.pop("files", {}).items()
        )
        builtins[name] = Builtin(name, files=files, stats=GraphStats(**entry.pop("stats")), **entry)
    return builtins


def _address(path: str, addresses: dict[str, str]) -> str:
    prefix = max(filter(path.startswith, addresses), key=len)
    return addresses[prefix] + path.removeprefix(prefix)
