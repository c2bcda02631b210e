import re
import tomllib

import yaml

from tests.workflow.harness import CHECKOUT
from tests.workflow.studies import planted_nodes


def test_conda_and_this_interpreter_never_share_a_key(folder):
    def keys(*options):
        listing = folder.run(planted_nodes(1), "--summary", *options).output
        return set(re.findall(r"^results/\w+/\w+-(\w+)/", listing, re.M))

    here, in_conda = keys(), keys("--sdm", "conda")
    assert len(here) == len(in_conda) > 0
    assert not here & in_conda


def test_the_conda_environment_has_every_library_that_jobs_use():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    required = [*project["dependencies"], *project["optional-dependencies"]["text"]]
    needed = {re.match(r"[\w-]+", line)[0] for line in required}
    environment = yaml.safe_load((CHECKOUT / "envs/graphchorus.yaml").read_text())
    renamed = {"pytorch": "torch", "pytorch_geometric": "torch-geometric"}
    renamed["matplotlib-base"] = "matplotlib"
    *pins, last = environment["dependencies"]
    listed = {renamed.get(name := line.split("=")[0], name) for line in [*pins, *last["pip"]]}
    # Those serve Snakemake.
    assert needed - listed == {"snakemake", "pygments"}
    assert environment["channels"] == ["conda-forge"]
