"""The cases in tests/inputs."""

import json
from pathlib import Path

INPUTS = Path(__file__).parent / "inputs"
CASES = {
    path.parent.name: json.loads(path.read_bytes())
    for path in sorted(INPUTS.glob("*/expected.json"))
}
READ_OF_EITHER = ("edge_index_rows", "triples_wide")
"""A case with two answers may be read or refused. These are read, and the others refused."""
REFUSED = [name for name, case in CASES.items() if "refuse" in case and name not in READ_OF_EITHER]
LOADABLE = [name for name in CASES if name not in REFUSED]


def entry_of(name):
    """A case's dataset as a config would give it, with whole paths."""
    entry = CASES[name]["dataset"]
    return entry | {
        key: str(INPUTS / name / entry[key]) for key in ("edges", "nodes") if key in entry
    }
