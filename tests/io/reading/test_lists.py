import numpy as np
import pytest

from graphchorus.common.errors import InputError
from graphchorus.io.reading.lists import read_nodes, read_pairs
from graphchorus.tasks.links.splits import ListedLinks


@pytest.fixture
def graph(read):
    return read("payer,payee,n\na,b,1\nb,New York,2\n")  # New York, a and b are nodes 0, 1 and 2.


@pytest.mark.parametrize(
    "content",
    [
        "b,a\nNew York,a\n",
        "To;From\r\na;b\r\n\r\na;New York\r\n",
        "payee\tpayer\na\tb\na\tNew York",
        "# to score\nnode1,node2,why\nb,a,x\nNew York,a,y\n",
    ],
)
def test_pairs_come_in_the_order_of_their_file(graph, write, content):
    assert read_pairs(write("pairs.csv", content), graph).tolist() == [[2, 1], [0, 1]]


@pytest.mark.parametrize("content", ["b\nNew York\n", "id\nb\nNew York", "id,why\nb,x\nNew York,y"])
def test_nodes_come_in_the_order_of_their_file(graph, write, content):
    assert read_nodes(write("nodes.txt", content), graph).tolist() == [2, 0]


@pytest.mark.parametrize("content", ["", "\n", "source,target\n", "# none yet\n"])
def test_a_list_may_be_empty(graph, write, content):
    assert read_pairs(write("list.csv", content), graph).shape == (0, 2)
    assert read_nodes(write("list.csv", content), graph).shape == (0,)


@pytest.mark.parametrize(
    ("reader", "content", "message"),
    [
        (read_pairs, "a,b\n\nb,z\n", "line 3: 'z'"),
        (read_pairs, "y,z\na,b\n", "line 1: 'y'"),
        (read_pairs, "a\nb\n", "one column"),
        (read_nodes, "z\na\n", "line 1: 'z'"),
    ],
)
def test_an_unknown_id_is_refused_with_its_line(graph, write, reader, content, message):
    with pytest.raises(InputError, match=message):
        reader(write("list.csv", content), graph)


def test_shared_ids_are_found_on_the_side_of_their_column(read, write):
    graph = read("1 1\n2 3\n", bipartite=True)
    assert read_pairs(write("pairs.csv", "2,1\n"), graph).tolist() == [[1, 2]]
    with pytest.raises(InputError, match=r"'2'.*second side"):
        read_pairs(write("pairs.csv", "1,2\n"), graph)


def test_a_bipartite_pair_must_cross_the_sides(read, write):
    graph = read("from,to\nu,x\nv,y\n", bipartite=True)
    assert read_pairs(write("pairs.csv", "y,u\n"), graph).tolist() == [[0, 3]]
    with pytest.raises(InputError, match="same side"):
        read_pairs(write("pairs.csv", "u,v\n"), graph)


@pytest.mark.parametrize(
    "content",
    [
        "label,from,to\n1,a,c\n0,a,d\n0,e,b\n",
        "a c 1\na d 0\ne b 0\n",
        "a c 1\na d -1\ne b -1\n",
        "id,u,v,exists\n7,a,c,True\n8,a,d,False\n9,e,b,False\n",
    ],
)
@pytest.mark.parametrize("top", ["from,to,label\n", ""])
def test_a_listed_test_pair_labelled_0_is_a_negative(read, write, content, top):
    graph = read(f"{top}a,b,1\nb,c,1\nc,d,1\nd,e,1\n")
    test = ListedLinks(test=write("test.csv", content)).split(graph, np.random.default_rng(0))[
        "test"
    ]
    assert (test.positives.tolist(), test.negatives.tolist()) == ([[0, 2]], [[0, 3], [1, 4]])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"test": "a,New York,1\na,b,0\n"}, "test.csv is a link"),
        ({"test": "a,b\n", "test_negatives": "a,New York,1\n"}, "is labelled 1"),
        ({"test": "from,to,ok\na,b,1\na,New York,0\n"}, "Head it `label`"),
    ],
)
def test_labels_that_conflict_or_are_unclear_are_refused(graph, write, files, message):
    split = ListedLinks(**{key: write(f"{key}.csv", text) for key, text in files.items()})
    with pytest.raises(InputError, match=message):
        split.split(graph, np.random.default_rng(0))


def test_a_list_has_its_ids_where_they_match(graph, write):
    triples = write("triples.tsv", "b\tknows\ta\nNew York\tknows\ta\n")
    assert read_pairs(triples, graph).tolist() == [[2, 1], [0, 1]]
    assert read_nodes(write("nodes.csv", "rank,who\n1,b\n2,a\n"), graph).tolist() == [2, 1]
