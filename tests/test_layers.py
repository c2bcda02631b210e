"""Imports point one way."""

import pytest

from graphchorus.study.fingerprints import PACKAGE, imported_by

MAY_IMPORT = {
    "data": set(),
    "kernels": set(),
    "nn": {"data", "kernels"},
    "evaluation": {"data"},
    "methods": {"data", "kernels", "nn", "evaluation"},
    "report": {"data", "evaluation"},
    "stages": {"data", "kernels", "nn", "evaluation", "methods", "report"},
    "study": {"data", "kernels", "nn", "evaluation", "methods", "stages"},
    "papers": {"data", "kernels", "nn", "evaluation", "methods", "stages", "report", "study"},
}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it_and_never_snakemake(layer):
    files = (path.relative_to(PACKAGE.parent) for path in (PACKAGE / layer).rglob("*.py"))
    reached = imported_by(*(".".join(path.with_suffix("").parts) for path in files))
    layers = {name.split(".")[1] for name in reached if name.count(".") > 1}
    assert layers <= {layer, *MAY_IMPORT[layer]}
    assert "snakemake" not in reached


def test_no_logic_hides_in_a_subpackages_init_where_keys_would_miss_it():
    assert {path.read_text() for path in PACKAGE.glob("*/**/__init__.py")} == {""}
