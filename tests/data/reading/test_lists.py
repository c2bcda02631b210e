import pytest

from graphchorus.common.errors import InputError
from graphchorus.io.reading.lists import read_nodes, read_pairs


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
