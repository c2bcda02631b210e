"""The error that is the user's to fix, and the wording shared by its messages."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """A setting or a file cannot be used. The message names the cause and the remedy."""


def suggest(given: object, valid: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name or, when none is near, all of them."""
    choices = sorted(valid)
    if nearest := get_close_matches(str(given).lower(), choices, n=1):
        return f"Did you mean {nearest[0]!r}?"
    return f"Choose from: {', '.join(choices)}." if choices else "There is none to choose from."
