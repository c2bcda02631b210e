"""Where a dataset comes from: the catalogue, or the user's files."""

from pathlib import Path

from pydantic import Field, field_validator

from graphchorus.common.errors import suggest
from graphchorus.common.settings import Settings
from graphchorus.io.builtin.catalogue import catalogue
from graphchorus.io.reading.source import ClassName, FileSource


class Requests(Settings):
    """What to predict for a dataset. It has no part in how the graph is read."""

    pairs: Path | None = Field(None, exclude=True)
    """A two-column file of pairs to score, for `scored_pairs.csv`."""
    only_nodes: Path | None = Field(None, exclude=True)
    """A one-column file of nodes: only links that touch them are listed."""


class OwnSource(Requests, FileSource):
    """A graph in the user's own files."""


class BuiltinSource(Requests):
    builtin: str
    """The name of a dataset in the catalogue."""
    positive: ClassName | None = None
    """The class whose further members `node_ranking` seeks."""

    @field_validator("builtin")
    @classmethod
    def _be_in_the_catalogue(cls, name: str) -> str:
        if name not in catalogue():
            raise ValueError(f"unknown dataset {name!r}. {suggest(name, catalogue())}")
        return name


def parse_source(entry: dict[str, object], where: str = "") -> BuiltinSource | OwnSource:
    # A lone key that files do not have is more likely a misspelt `builtin`.
    misspelt = len(entry) == 1 and any(str(key).lower().startswith("bu") for key in entry)
    return (BuiltinSource if "builtin" in entry or misspelt else OwnSource).parse(entry, where)
