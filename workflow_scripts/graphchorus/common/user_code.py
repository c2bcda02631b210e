"""Classes of the user's own, named as `my_file.py:MyClass` or `my_package.module:MyClass`."""

import re
import sys
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Annotated, TypeAlias
from zlib import crc32

from pydantic import BeforeValidator, ValidationInfo

from graphchorus.common.errors import InputError

_CLASSES: dict[str, type] = {}
"""Those that this process has handed over, by their reference."""
_FILES: dict[str, tuple[str, bytes]] = {}
"""For each module that was run from a file: its path as the user wrote it, and its source."""


def is_reference(name: str) -> bool:
    return ":" in name


def class_name(reference: str) -> str:
    return re.split("[:.]", re.sub(r"@\d+$", "", reference))[-1]


def reference_to(kind: type) -> str:
    """One that only this process can resolve, as for a notebook's class, ends in `@` + its id."""
    module, name = kind.__module__, kind.__qualname__
    reference = f"{_FILES[module][0] if module in _FILES else module}:{name}"
    if module == "__main__" or _attribute(sys.modules.get(module), name) is not kind:
        reference += f"@{id(kind)}"
    _CLASSES[reference] = kind
    return reference


def load_class(reference: str) -> type:
    """A file is run again if it was edited. Relative paths start at the working folder."""
    place, _, name = reference.rpartition(":")
    is_file = place.endswith(".py")
    if reference in _CLASSES and ("@" in name or not is_file or not Path(place).is_file()):
        return _CLASSES[reference]
    if is_file and not Path(place).is_file():
        raise InputError(f"There is no file {place}. A relative path starts at {Path.cwd()}.")
    # At the end of the path, nothing of the user's hides a library.
    if (folder := str(Path(place).parent.resolve() if is_file else Path.cwd())) not in sys.path:
        sys.path.append(folder)
    try:
        module = _run_file(place) if is_file else import_module(place)
    except Exception as error:
        own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.endswith(place)]
        line = f", line {own[-1].lineno}" if own else ""
        raise InputError(f"Cannot load {place}{line}: {type(error).__name__}: {error}") from error
    if not isinstance(found := _attribute(module, name), type):
        mine = [
            k for k, v in vars(module).items() if getattr(v, "__module__", 0) == module.__name__
        ]
        raise InputError(f"{place} has no class {name!r}. It defines: {', '.join(mine) or 'none'}.")
    _CLASSES[reference] = found
    return found


@dataclass(frozen=True)
class GivenClasses:
    """All that a model file's references can stand for, since they must not lead to an import."""

    classes: Sequence[type]
    _found: dict[str, type] = field(default_factory=dict)

    def find(self, reference: str) -> type:
        """By its name and, among namesakes, by that of its file. No class serves two references."""
        name, found = class_name(reference), self._found
        named = {kind for kind in self.classes if kind.__name__ == name}
        if len(named) > 1:
            named = {kind for kind in named if _is_home(reference_to(kind), reference)}
        if len(named) != 1 or (reference not in found and named <= {*found.values()}):
            raise InputError(
                f"The model needs the class {name}, which was {reference} at the fit. A model file "
                f"holds no code, so hand it over: `load(path, methods=[{name}])`, or "
                f"`--method FILE.py:{name}`."
            )
        return found.setdefault(reference, *named)


def as_reference(value: object, info: ValidationInfo) -> object:
    """In a model file, which is validated with a context, only the context's classes count."""
    if isinstance(value, str) and is_reference(value) and info.context is not None:
        value = info.context.find(value)
    return reference_to(value) if isinstance(value, type) else value


ClassName: TypeAlias = Annotated[str, BeforeValidator(as_reference)]
"""A setting that names a library's class by a word, or the user's own by a reference."""


def _is_home(first: str, second: str) -> bool:
    """Whether one's file or module ends as the other's does, as `lab/a.py` and `a` do."""
    places = (re.split("[/.]", r.rpartition(":")[0].removesuffix(".py")) for r in (first, second))
    return all(a == b for a, b in zip(*map(reversed, places), strict=False) if a and b)


def _attribute(module: object, name: str) -> object:
    return reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)


def _run_file(place: str) -> ModuleType:
    # Under a name of its own, so that `random.py` or two files called `model.py` can be used.
    path = Path(place)
    name = re.sub(r"\W", "_", f"{path.stem}_{crc32(place.encode()):08x}")
    source, location = path.read_bytes(), str(path.resolve())
    if _FILES.get(name) != (place, source) or sys.modules[name].__file__ != location:
        _FILES.pop(name, None)
        spec = spec_from_file_location(name, location)
        assert spec is not None
        sys.modules[name] = module_from_spec(spec)
        # Python's cache of bytecode would miss an edit within the same second.
        exec(compile(source, location, "exec"), vars(sys.modules[name]))
        _FILES[name] = place, source
    return sys.modules[name]
