"""The cases in tests/inputs."""

import json
from pathlib import Path

INPUTS = Path(__file__).parent / "inputs"
CASES = {
    path.parent.name: json.loads(path.read_bytes())
    for path in sorted(INPUTS.glob("*/expected.json"))
}
LOADABLE = [name for name, case in CASES.items() if "expect" in case]
REFUSED = [name for name, case in CASES.items() if "refuse" in case]


def entry_of(name):
    """A case's dataset as a config would give it, with whole paths."""
    entry = CASES[name]["dataset"]
    return entry | {
        key: str(INPUTS / name / entry[key]) for key in ("edges", "nodes") if key in entry
    }
