import mmap
from dataclasses import fields, replace

import numpy as np
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

from graphchorus.graph import store
from graphchorus.graph.graph import Graph
from graphchorus.graph.packed_texts import AT_ONCE, PackedTexts
from graphchorus.graph.rows import Rows
from tests.graph.example import full_graph as uncarried

FIELDS = [each.name for each in fields(Graph) if each.name not in ("receipt", "node_table")]
SEEN_BY_METHODS = {
    *("n_nodes", "edges", "weights", "directed", "features", "sides", "node_types", "rows"),
    *("activity", "compress_weights", "origin", "origin_nodes"),
}


def full_graph(directed=False):
    graph = uncarried(directed)
    origin, given = graph.subgraph(np.array([2, 0, 3])), [7, "NA", ("東", 1), 0.5]
    return replace(graph, origin=origin, origin_nodes=np.array([1, -1, 0, 2]), given_ids=given)


def reloaded(graph, folder):
    store.save_structure(graph, folder / "structure")
    store.save_annotations(graph, folder / "annotations")
    return store.load_annotated(folder / "structure", folder / "annotations")


def assert_same(found, expected):
    assert type(found) is type(expected)
    if isinstance(expected, Rows):
        for name, column in vars(expected).items():
            assert_same(getattr(found, name), column)
    elif isinstance(expected, Graph):
        for name in FIELDS:
            assert_same(getattr(found, name), getattr(expected, name))
    elif sparse.issparse(expected):
        assert_same(found.toarray(), expected.toarray())
    elif isinstance(expected, np.ndarray):
        assert_array_equal(found, expected, strict=True)
    else:
        assert found == expected


def is_mapped(array):
    return isinstance(array, mmap.mmap) or (array is not None and is_mapped(array.base))


def altered(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, Graph):
        return value.without(value.edges)
    if isinstance(value, Rows):
        return value[np.arange(3)]
    if isinstance(value, dict):
        return {}
    if isinstance(value, list | np.ndarray):
        return np.roll(value, 1) if isinstance(value, np.ndarray) else value[::-1]
    return 2 * value if sparse.issparse(value) else 2 * value or 1


@pytest.mark.parametrize(
    "graph",
    [
        full_graph(),
        full_graph(directed=True),
        Graph.from_pairs(3, [], features=sparse.csr_array((3, 2), dtype=np.float32)),
        Graph.from_pairs(3, []).of_rows(Rows(np.array([[0, 1]]), times=np.array([5.0]))),
    ],
    ids=["every field", "directed", "empty arrays", "times alone"],
)
def test_every_field_survives_the_store(graph, tmp_path):
    loaded = reloaded(graph, tmp_path)
    for name in (*FIELDS, "adjacency"):
        assert_same(getattr(loaded, name), getattr(graph, name))
    assert store.digests(loaded) == store.digests(graph)


def test_the_arrays_are_memory_mapped_and_a_write_never_reaches_the_files(tmp_path):
    graph = reloaded(full_graph(), tmp_path)
    arrays = [
        a for a in (*vars(graph).values(), *vars(graph.rows).values()) if type(a) is np.ndarray
    ]
    arrays += [a for m in (graph.features, graph.adjacency) for a in (m.data, m.indices, m.indptr)]
    assert len(arrays) == 22
    assert all(map(is_mapped, arrays))
    assert not is_mapped(full_graph().weights)
    graph.weights[:] = 0
    assert store.load_structure(tmp_path / "structure").weights.tolist() == [8, 2, 4]


@pytest.mark.parametrize("count", [0, 1, AT_ONCE + 3])
def test_packed_ids_are_memory_mapped_and_have_the_digests_of_their_list(count, tmp_path):
    ids = [f'東 "{k}"\n' for k in range(count)]
    listed = Graph.from_pairs(count, [], ids=ids)
    loaded = reloaded(replace(listed, ids=PackedTexts.of(pa.array(ids, pa.string()))), tmp_path)
    assert list(loaded.ids) == ids
    assert is_mapped(loaded.ids.offsets)
    assert store.digests(loaded) == store.digests(listed)


def test_packed_texts_behave_as_their_list():
    texts = ["", "é", "a\0b", "東京", "", "z"]
    packed = PackedTexts.of(pa.array(["before", *texts, "after"])[1:-1])
    for place in (0, -3, np.int64(1), slice(None), slice(1, 4), slice(4, 2), slice(None, None, -2)):
        assert packed[place] == texts[place]
    assert texts == packed != texts[::-1]
    assert packed != texts[:-1]
    assert (packed.index("z"), pa.array(packed).to_pylist()) == (5, texts)
    with pytest.raises(IndexError):
        packed[6]


def test_a_structures_folder_holds_no_names_or_labels(tmp_path):
    whole = full_graph()
    for name, graph in (("whole", whole), ("bare", whole.structure())):
        store.save_structure(graph, tmp_path / name)
    first, second = ({f.name: f.read_bytes() for f in own.iterdir()} for own in tmp_path.iterdir())
    assert first == second


@pytest.mark.parametrize("name", FIELDS)
def test_any_field_changes_the_whole_digest_and_only_structure_the_structures(name):
    graph = full_graph()
    other = replace(graph, **{name: altered(getattr(graph, name))})
    (structure, whole), (new_structure, new_whole) = map(store.digests, (graph, other))
    assert new_whole != whole
    assert (new_structure != structure) == (name in SEEN_BY_METHODS)


@pytest.mark.parametrize("name", [each.name for each in fields(Rows)])
def test_any_column_of_the_rows_changes_the_structures_digest(name):
    graph = full_graph()
    rows = replace(graph.rows, **{name: altered(getattr(graph.rows, name))})
    assert store.digests(replace(graph, rows=rows))[0] != store.digests(graph)[0]


def test_the_receipt_changes_no_digest():
    assert store.digests(replace(full_graph(), receipt={})) == store.digests(full_graph())
