"""What planning needs of `graph/` and `io/` loads without the heavy libraries."""

import subprocess
import sys

import pytest

CATALOGUE = "from graphchorus.io.builtin.catalogue import catalogue; catalogue()"


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("import graphchorus.graph.graph", {"pandas"}),
        ("import graphchorus.io.reading.source", {"numpy"}),
        ("import graphchorus.io.reading.receipt", {"numpy"}),
        (CATALOGUE, {"numpy", "scipy", "pandas", "pooch", "networkx"}),
    ],
    ids=["graph", "source", "receipt", "catalogue"],
)
def test_a_light_module_imports_nothing_heavy(code, heavy):
    script = f"import sys; {code}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not heavy & set(modules)
