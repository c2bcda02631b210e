"""What a stage is handed."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphchorus.common.errors import InputError
from graphchorus.common.files import file_digest


@dataclass(frozen=True)
class Work:
    settings: dict[str, Any]
    inputs: dict[str, Path]
    files: dict[str, tuple[str, str]]
    """The user's files, each with the SHA-256 that the job's key was made from."""
    output: Path
    """The rule's first output. The others lie beside it."""
    device: str = "cpu"

    @property
    def folder(self) -> Path:
        return self.output.parent

    def inputs_under(self, group: str) -> dict[str, Path]:
        """The inputs named `group/...`, by the rest of their names."""
        parted = ((*name.partition("/")[::2], path) for name, path in self.inputs.items())
        return {rest: path for first, rest, path in parted if first == group and rest}

    def user_files(self) -> dict[str, str]:
        """The paths of the user's files, unless one no longer holds what the key says."""
        for path, planned in self.files.values():
            if file_digest(Path(path)) != planned:
                raise InputError(f"{path} changed during the run. Start the run again.")
        return {key: path for key, (path, _) in self.files.items()}
