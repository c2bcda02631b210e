"""The error that is the user's to fix, and the wording shared by its messages."""

import errno
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

FULL_DISK = "The disk is full. Free some space and start the run again: finished work is kept."


class InputError(ValueError):
    """A setting or a file cannot be used. The message names the cause and the remedy."""


def explain(error: InputError | OSError) -> str:
    """The message for an error that the user, or the machine's owner, can mend."""
    if isinstance(error, InputError) or not error.errno:
        return str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return FULL_DISK
    denied = error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
    remedy = " A run writes to its working folder: start it in one that you can write to." * denied
    return f"{error.strerror}: {error.filename}.{remedy}" if error.filename else f"{error}.{remedy}"


class Limit:
    """A running count, which stops work that a few settings can multiply without end."""

    def __init__(self, most: int, what: str, remedy: str) -> None:
        self.left, self.problem = most, f"the limit of {most:,} {what}. {remedy}"

    def add(self, count: int, where: str) -> None:
        self.left -= count
        if self.left < 0:
            raise InputError(f"{where}: this takes the study past {self.problem}")


@contextmanager
def plain_errors() -> Iterator[None]:
    """Stop with the message alone, where Python or Snakemake would add a traceback."""
    try:
        yield
    except (InputError, OSError) as error:
        print(f"Error: {explain(error)}", file=sys.stderr)
        sys.exit(1)


def suggest(given: object, valid: Iterable[str]) -> str:
    """A sentence that offers the nearest valid name or, when none is near, all of them."""
    choices = sorted(valid)
    if nearest := get_close_matches(str(given).lower(), choices, n=1):
        return f"Did you mean {nearest[0]!r}?"
    return f"Choose from: {', '.join(choices)}." if choices else "There is none to choose from."


def no_such_node(given: object, ids: Sequence[str]) -> str:
    """A sentence that says so, and another if the id looks like a slip of the hand."""
    # A near number is no hint, and a search of more ids would take seconds.
    searched = ids if len(ids) <= 100_000 and not str(given).isdigit() else ()
    nearest = get_close_matches(str(given), searched, n=1, cutoff=0.8)
    return f"The graph has no node {given!r}." + "".join(f" Did you mean {x!r}?" for x in nearest)
