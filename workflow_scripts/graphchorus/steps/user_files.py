"""The files that a user's settings name, known by their content."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from graphchorus.common.errors import InputError
from graphchorus.common.files import file_digest


class UserFile(NamedTuple):
    """A file of the user's. Its content and suffixes enter keys; where it lies does not."""

    path: str
    sha256: str

    @property
    def identity(self) -> tuple[str, str]:
        """Its place and its content: an edit keeps the first, and a move the second."""
        return os.path.relpath(self.path), self.sha256


def user_files(values: Mapping[str, object], where: str) -> dict[str, UserFile]:
    """Those of the values that are paths, each with its content's digest."""
    files = {}
    for key, value in values.items():
        if isinstance(value, Path):
            try:
                files[key] = UserFile(str(value), file_digest(value))
            except (OSError, ValueError) as error:
                why = getattr(error, "strerror", error)
                setting = f"{where}.{key}".lstrip(".")
                raise InputError(
                    f"{setting}: cannot read {str(value)!r}: {why}. "
                    f"Check the path; a relative one starts at {Path.cwd()}."
                ) from None
    return files
