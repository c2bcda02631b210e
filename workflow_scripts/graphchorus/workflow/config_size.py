"""Refusing a config too deep or too long to walk. YAML's aliases let a few lines be either."""

from collections.abc import Iterable, Mapping
from itertools import chain

import yaml

from graphchorus.common.errors import InputError

MOST_LEVELS = 50
MOST_CHARACTERS = 1_000_000

_TOO_DEEP = f"is nested deeper than the limit of {MOST_LEVELS} levels, or holds an alias of itself."
_TOO_LONG = f"is longer than the limit of {MOST_CHARACTERS:,} characters, with aliases written out."


def check_text(text: bytes, what: str) -> None:
    """Check YAML or JSON before its values are built. Its reader reports any other fault."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{what} {_TOO_LONG}")
    try:
        root = yaml.compose(text.replace(b"\t", b" "), yaml.SafeLoader)  # JSON may hold tabs.
    except RecursionError:
        raise InputError(f"{what} {_TOO_DEEP}") from None
    except yaml.YAMLError:
        return
    check_values(root, what)


def check_values(root: object, what: str) -> None:
    level, size = [root], 0
    for _ in range(MOST_LEVELS + 1):
        below: list[object] = []
        for each in level:
            value = each.value if isinstance(each, yaml.Node) else each
            size += len(value) if isinstance(value, str | bytes) and value else 1
            below += _parts(value)
            if size + len(below) > MOST_CHARACTERS:
                raise InputError(f"{what} {_TOO_LONG}")
        if not (level := below):
            return
    raise InputError(f"{what} {_TOO_DEEP}")


def _parts(value: object) -> Iterable[object]:
    if isinstance(value, Mapping):
        return chain(value, value.values())
    if not isinstance(value, list | tuple | set):
        return ()
    # A mapping's node holds its keys and values as pairs.
    return chain.from_iterable(part if isinstance(part, tuple) else [part] for part in value)
