"""Imports point one way."""

import re
import subprocess
import sys

import pytest

from graphchorus.steps.keys import PACKAGE, _imports, imported_by
from graphchorus.tasks.base.discovery import task_modules

ORDER = [
    *("common", "graph", "io", "kernels", "nn", "evaluation", "methods"),
    *("steps", "tasks", "report", "workflow", "papers", "contract", "api", "testing", "cli"),
]
MAY_IMPORT = {layer: set(ORDER[:place]) for place, layer in enumerate(ORDER)}
MAY_IMPORT |= {"kernels": {"common"}, "methods": MAY_IMPORT["methods"] - {"io"}}
MODULES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
    for path in sorted(PACKAGE.rglob("*.py"))
    if path.stem != "__init__"
]


def layer_of(module):
    return module.replace("graphchorus.__main__", "graphchorus.cli").split(".")[1]


def imports_of(module):
    """All of ours that it names, even for the type checker or for an error's text."""
    source = (PACKAGE.parent / f"{module.replace('.', '/')}.py").read_text()
    return set(re.findall(r"^ *from (graphchorus\.[\w.]+) import", source, re.M))


def test_every_folder_has_a_place_among_the_layers():
    assert {*map(layer_of, MODULES)} == {*ORDER}


@pytest.mark.parametrize("layer", ORDER)
def test_a_layer_imports_only_those_below_it(layer):
    named = {name for module in MODULES if layer_of(module) == layer for name in imports_of(module)}
    assert {*map(layer_of, named)} <= {layer, *MAY_IMPORT[layer]}


def test_no_module_comes_to_import_itself():
    assert [module for module in MODULES if module in imported_by(*_imports(module))] == []


def test_nothing_outside_the_tasks_branches_on_a_tasks_name():
    names = "|".join(task_modules())
    for path in PACKAGE.rglob("*.py"):
        assert not re.search(rf"task (==|!=|in) \(?.({names})", path.read_text()), path


def test_planning_loads_no_heavy_library():
    program = (
        "import sys; from graphchorus.workflow import loading, plan, run; "
        "plan.Plan(loading.study_values({}, [])); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"torch", "numba", "sklearn", "pandas", "matplotlib"} & set(loaded)


def test_no_logic_hides_in_a_subpackages_init_where_keys_would_miss_it():
    assert {path.read_text() for path in PACKAGE.glob("*/**/__init__.py")} == {""}
