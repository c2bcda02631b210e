"""A step: one typed computation, named by a key of everything that its result depends on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeAlias, TypeVar, dataclass_transform

from graphchorus.common.settings import Settings
from graphchorus.common.user_code import reference_to
from graphchorus.methods.base import Method
from graphchorus.methods.costs import LIGHT, Cost
from graphchorus.steps.keys import code_digest, digest
from graphchorus.steps.user_files import UserFile

RESULTS = "results"
Value = TypeVar("Value", covariant=True)
Loaded = TypeVar("Loaded")
Outputs: TypeAlias = "Mapping[Artifact[Any], object]"


@dataclass(frozen=True)
class Artifact(Generic[Value]):
    """One of a step's outputs. The suffix of its file says how it is stored."""

    step: Step
    file: str
    content: str = field(default="", compare=False)
    """Its digest, if planning knows it. Its readers' keys then ignore how it was made."""

    def __str__(self) -> str:
        return f"{self.step.folder}/{self.file}"


class Output(Generic[Value]):
    """Declares an output in a step's class. On a step, it gives the artifact."""

    def __init__(self, file: str) -> None:
        self.file = file

    def __get__(self, step: Step, owner: type) -> Artifact[Value]:
        return Artifact(step, self.file)


class Inputs(Protocol):
    """What a running step can ask for."""

    device: str
    root: Path
    """The folder that holds `results/` and `reports/`."""

    def load(self, artifact: Artifact[Loaded]) -> Loaded: ...

    def usage(self, folder: str) -> Mapping[str, float] | None:
        """The time and memory that the step of that folder took."""


@dataclass(frozen=True)
class Chosen(Generic[Value]):
    """Inputs for each method that a choice may name. Only the winner's are ever computed."""

    choice: Artifact[dict[str, Any]]
    options: Mapping[str, Value]

    def of_winner(self, inputs: Inputs) -> Value:
        return self.options[inputs.load(self.choice)["winner"]]


@dataclass_transform(eq_default=False, kw_only_default=True, field_specifiers=(field,))
class _Arguments:
    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True, eq=False, kw_only=True, repr=False)


class Step(_Arguments, ABC):
    """A subclass's fields are its arguments: plain values, settings and artifacts, freely nested.

    Its key covers those, the files, and the code that its module imports. So a step has a module
    apart from the code that plans it, and imports heavy libraries only where it runs.
    """

    rule: ClassVar[str] = "step"
    """The Snakemake rule that runs it."""

    name: str
    """The start of its folder's name. Never a user's alias, so that studies share equal work."""
    subject: str = ""
    """What it works on, for the console alone."""
    files: Mapping[str, UserFile] = field(default_factory=dict)
    """The user's files that it reads."""
    cost: Cost = LIGHT
    expected_rows: int = 0
    """About how many rows it writes, where its readers' costs follow that."""
    shards: Sequence[Artifact[Any]] = ()
    """If other jobs do its work, what it gathers. Neither its key nor its result shows that."""

    @abstractmethod
    def run(self, inputs: Inputs) -> Outputs: ...

    @property
    def stage(self) -> str:
        """Its rule, which a step that fits a method takes from the method."""
        return self.rule

    @property
    def gpu(self) -> bool:
        """Whether it can use one."""
        return False

    @property
    def modules(self) -> tuple[str, ...]:
        """Those that, with all that they import, decide its result."""
        settings = (value for value in self.arguments.values() if isinstance(value, Settings))
        return (type(self).__module__, *(name for each in settings for name in each.modules()))

    @property
    def arguments(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name not in _COMMON}

    @cached_property
    def key(self) -> str:
        contents = {name: [f.sha256, Path(f.path).suffixes] for name, f in self.files.items()}
        code = [reference_to(type(self)), code_digest(*self.modules)] if self.modules else None
        return digest([self.stage, self.name, self.arguments, contents, code], _identity)

    @cached_property
    def folder(self) -> str:
        return f"{RESULTS}/{self.stage}/{self.name}-{self.key}"

    @property
    def title(self) -> str:
        return f"{self.stage.replace('_', ' ')}: {self.subject}"

    @cached_property
    def inputs(self) -> list[Artifact[Any]]:
        """The artifacts that it reads whichever method wins."""
        return [*_artifacts(self.arguments), *self.shards]

    @cached_property
    def alternatives(self) -> Chosen[list[Artifact[Any]]] | None:
        for value in self.arguments.values():
            if isinstance(value, Chosen):
                options = {name: list(_artifacts(each)) for name, each in value.options.items()}
                return Chosen(value.choice, options)
        return None

    @property
    def parents(self) -> list[Step]:
        """The steps that it may read, under any winner."""
        options = self.alternatives.options.values() if self.alternatives else ()
        return [artifact.step for artifacts in (self.inputs, *options) for artifact in artifacts]


_COMMON = {each.name for each in fields(Step)}


def with_ancestors(steps: Iterable[Step]) -> dict[str, Step]:
    """These steps and all that they stand on, by key, each after its parents."""
    found: dict[str, Step] = {}

    def add(step: Step) -> None:
        if step.key not in found:
            for parent in step.parents:
                add(parent)
            found[step.key] = step

    for step in steps:
        add(step)
    return found


def _artifacts(value: object) -> Iterator[Artifact[Any]]:
    if isinstance(value, Artifact):
        yield value
    elif isinstance(value, Chosen):
        yield value.choice
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _artifacts(item)


def _identity(value: object) -> object:
    """What stands in a key for an argument that is not plain data."""
    if isinstance(value, Artifact):
        return value.content or str(value)
    if isinstance(value, Settings):
        # A file enters by its content, wherever it lies. A method may use its path too.
        paths = {name for name, own in value if isinstance(own, Path)}
        left_out = None if isinstance(value, Method) else paths
        dumped = value.model_dump(mode="json", exclude=left_out)
        # A set's order changes from one process to the next.
        sets = dumped.keys() & {name for name, own in value if isinstance(own, Set)}
        return [reference_to(type(value)), dumped | {k: sorted(dumped[k], key=repr) for k in sets}]
    assert isinstance(value, Chosen), value
    return [value.choice, value.options]
