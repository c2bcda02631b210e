"""The ensemble across all families of methods."""

from collections.abc import Sequence

from pydantic import Field

from graphchorus.methods.base import (
    ByRole,
    Classifier,
    Entry,
    LinkScorer,
    Method,
    Objective,
    Regressor,
)
from graphchorus.methods.ensembles.label_chorus import LabelChorus
from graphchorus.methods.ensembles.link_chorus import LinkChorus
from graphchorus.methods.ensembles.value_chorus import ValueChorus
from graphchorus.methods.grids import entry_name


class Chorus(ByRole):
    """Combines its members. Its own validation scores are out of fold.

    For links, a boosted ranker learns from pair features and the members' scores. For labels, it
    weighs the members by the validation labels, or without any averages.
    See [the chorus](chorus.md).
    """

    members: tuple[Entry, ...] | None = Field(None, min_length=1)
    """By default those that `effort` picks for the graph, and all else that is listed beside it."""
    objective: Objective = "auto"
    """For links. `auto` is `top` when it ranks candidates, and `auc` for every other metric."""
    max_links: int | None = Field(None, gt=0)
    """For links, as in `boosted_pairs`."""
    trees: int | None = Field(None, gt=0)
    """For links, as in `boosted_pairs`."""

    local: bool | None = None
    """For links, as in `boosted_pairs`."""

    @classmethod
    def plays(cls, role: type[Method]) -> bool:
        return role in (LinkScorer, Classifier, Regressor)

    def parts(self, defaults: Sequence[Entry]) -> dict[str, Entry]:
        return {entry_name(entry): entry for entry in self.members or defaults}

    def method_for(self, role: type[Method]) -> Method | None:
        if role is LinkScorer:
            return LinkChorus(**self.model_dump(exclude={"members"}))
        if role is Regressor:
            return ValueChorus()
        return LabelChorus() if role is Classifier else None
