"""Imports point one way."""

import pytest

from graphchorus.steps.keys import PACKAGE, _scan, imported_by

BELOW_STAGES = {"data", "kernels", "nn", "evaluation", "methods", "report"}
MAY_IMPORT = {
    "shared": set(),
    "data": set(),
    "kernels": set(),
    "nn": {"data", "kernels"},
    "evaluation": {"data"},
    "methods": {"data", "kernels", "nn", "evaluation"},
    "report": {"data", "evaluation"},
    "stages": BELOW_STAGES,
    "study": {"data", "kernels", "nn", "evaluation", "methods"},
    "papers": {*BELOW_STAGES, "study"},
    "launching": {*BELOW_STAGES, "stages", "study", "snakemake"},
    "runs": {*BELOW_STAGES, "stages", "study", "snakemake"},
    "library": {*BELOW_STAGES, "study"},
    "cli": {*BELOW_STAGES, "stages", "study", "runs"},
}
MODULES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    for path in sorted(PACKAGE.rglob("*.py"))
    if path.stem != "__init__"
]


def layer_of(module):
    """Its folder. The files atop the package are `shared`, but for the two ways in."""
    library, *parts = module.replace("graphchorus.__main__", "graphchorus.cli").split(".")
    if library != "graphchorus":
        return "snakemake" if library.startswith("snakemake") else "shared"
    return parts[0] if len(parts) > 1 or parts[0] in MAY_IMPORT else "shared"


def test_every_folder_has_a_place_among_the_layers():
    assert {*map(layer_of, MODULES)} == {*MAY_IMPORT}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    reached = imported_by(*(module for module in MODULES if layer_of(module) == layer))
    assert {*map(layer_of, reached)} <= {layer, "shared", *MAY_IMPORT[layer]}


def test_no_module_comes_to_import_itself():
    def is_in_a_circle(module):
        source = PACKAGE.parent / f"{module.replace('.', '/')}.py"
        return module in imported_by(*_scan(source).imports)

    assert [*filter(is_in_a_circle, MODULES)] == []


def test_no_logic_hides_in_a_subpackages_init_where_keys_would_miss_it():
    assert {path.read_text() for path in PACKAGE.glob("*/**/__init__.py")} == {""}
