"""What runs again after an edit to the code."""

import numpy as np
import pytest

from tests.workflow.harness import Folder
from tests.workflow.studies import EMBEDDERS, MAJORITY, planted_nodes


@pytest.fixture(scope="module")
def editable(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("edits")).own_the_code()
    folder.run(EMBEDDERS)
    return folder


def newest_vectors(folder, method):
    results = folder.path.glob(f"results/embed_nodes/{method}-*/result.npz")
    return np.load(max(results, key=lambda path: path.stat().st_mtime_ns))["vectors"]


def test_editing_comments_and_docstrings_reruns_nothing(editable):
    editable.edit("methods/embedders/node2vec.py", "\nclass ", "\n# A remark.\nclass ")
    editable.edit("methods/embedders/node2vec.py", "stay close or roam", "stay near or roam")
    editable.edit("graph/graph.py", "\n@dataclass", "\n# A remark.\n@dataclass")
    assert editable.run(EMBEDDERS).jobs == []


def test_rewording_a_message_or_changing_a_cost_reruns_nothing(editable):
    editable.edit("methods/calling.py", "Lower its learning rate", "Try a lower learning rate")
    editable.edit("methods/embedders/_costs.py", "1e-7", "3e-7")
    editable.edit("methods/embedders/line.py", "too_slow(UNCACHED)", 'too_slow(UNCACHED + ".")')
    editable.edit("methods/costs.py", "250 + size", "260 + size")
    editable.edit("tasks/links/splits.py", "too few to hold out", "too few to set aside")
    assert editable.run(EMBEDDERS).jobs == []


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("methods/embedders/node2vec.py", "bias_for(self.p, self.q)", "bias_for(self.q, self.p)"),
        ("kernels/walks.py", "if start == stop:", "if start <= stop:"),
    ],
    ids=["a method", "a kernel that a kernel in another file calls"],
)
def test_editing_code_reruns_its_users_alone_and_changes_their_output(editable, file, old, new):
    before = newest_vectors(editable, "node2vec")
    editable.edit(file, old, new)
    assert editable.run(EMBEDDERS, "--until", "evaluate").learners == {"node2vec", "concat"}
    assert not np.array_equal(newest_vectors(editable, "node2vec"), before)


def test_a_job_whose_code_was_edited_during_the_run_leaves_no_result_under_the_old_key(folder):
    edit = f"open({str(folder.path / 'code/graphchorus' / MAJORITY)!r}, 'a').write('EDITED = 1')"
    opening = "-> Outputs:\n"
    folder.own_the_code().edit("tasks/nodes/holdout.py", opening, f"{opening}        {edit}\n")
    run = folder.run(planted_nodes(1), check=False)
    assert run.status == 1
    assert "majority.py changed during the run" in run.output
    assert not [*folder.path.glob("results/classify_nodes/*/result.npz")]
