"""The receipt of a reading, in words."""

from collections.abc import Mapping
from typing import Any


def describe(receipt: Mapping[str, Any]) -> list[str]:
    """Plain-text lines that say how the files were read; none for an empty receipt."""
    return [f"{key}: {value}" for key, value in receipt.items()]
