"""Results shared through Snakemake's cache, and rules shared as a module."""

import shutil

from tests.workflow.harness import CHECKOUT, Folder
from tests.workflow.studies import MAJORITY, planted_nodes


def test_the_cache_shares_just_the_results_with_the_same_seed_and_code(tmp_path):
    (cache := tmp_path / "cache").mkdir()

    def results(folder, values):
        folder.environment["SNAKEMAKE_OUTPUT_CACHE"] = str(cache)
        folder.run(values, "--until", "classify_nodes", "--cache")
        # A job that the cache supplied has no usage.
        return {
            path.parent.name: (path.read_bytes(), path.with_name("usage.json").exists())
            for path in folder.path.glob("results/classify_nodes/*/result.npz")
        }

    [(name, (first, ran))] = results(Folder(tmp_path / "first"), planted_nodes([0])).items()
    assert ran
    other = Folder(tmp_path / "other").own_the_code()
    found = results(other, planted_nodes([0, 1], datasets={"renamed": {"builtin": "planted"}}))
    assert found.pop(name) == (first, False)
    [(second, ran)] = found.values()
    assert ran
    assert second != first

    shutil.rmtree(other.path / "results")
    other.edit(MAJORITY, "1e-6", "1e-5")
    [(edited, ran)] = results(other, planted_nodes([0])).values()
    assert ran
    assert edited != first


IMPORTING = """
module chorus:
    snakefile: {snakefile!r}
    config: config["chorus"]
    prefix: "graphs"

use rule * from chorus as chorus_*

rule count:
    default_target: True
    input: "graphs/reports/mine/metrics.csv", rules.chorus_all.input
    output: "count.txt"
    shell: "grep -c majority {{input[0]}} > {{output}}"
"""


def test_another_workflow_can_use_this_one_as_a_module_under_a_prefix(folder):
    values = planted_nodes(1, name="mine", predict=True)
    (folder.path / "theirs.smk").write_text(IMPORTING.format(snakefile=str(CHECKOUT / "Snakefile")))
    folder.run({"chorus": values}, "--snakefile", "theirs.smk")
    assert int((folder.path / "count.txt").read_text()) > 0
    assert (folder.path / "graphs/reports/mine/planted/predicted_labels.csv").exists()
    assert not {"results", "reports"} & {path.name for path in folder.path.iterdir()}
