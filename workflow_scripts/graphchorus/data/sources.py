"""Where a dataset comes from: the catalogue, or the user's files."""

from pydantic import field_validator

from graphchorus.data.builtin.catalogue import catalogue
from graphchorus.data.reading.source import FileSource
from graphchorus.errors import suggest
from graphchorus.settings import Settings


class BuiltinSource(Settings):
    builtin: str
    """The name of a dataset in the catalogue."""

    @field_validator("builtin")
    @classmethod
    def _be_in_the_catalogue(cls, name: str) -> str:
        if name not in catalogue():
            raise ValueError(f"unknown dataset {name!r}. {suggest(name, catalogue())}")
        return name


def parse_source(entry: dict[str, object], where: str = "") -> BuiltinSource | FileSource:
    # A lone key that files do not have is more likely a misspelt `builtin`.
    misspelt = len(entry) == 1 and any(str(key).lower().startswith("bu") for key in entry)
    return (BuiltinSource if "builtin" in entry or misspelt else FileSource).parse(entry, where)
