import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from graphchorus.common.errors import InputError
from graphchorus.io.reading.receipt import describe
from tests.io.reading.named import features, labels

EDGES = "from,to\na,b\nb,c\nc,d\nd,e\ne,f\n"
TEAMS = ["red", "red", "red", "blue", "blue", "blue"]


def table(**columns):
    rows = zip("abcdef", *columns.values(), strict=True)
    return "".join(",".join(map(str, row)) + "\n" for row in [["id", *columns], *rows])


def test_numbers_stay_raw_and_gaps_get_the_median_and_a_mark(read):
    graph = read(EDGES, table(age=[10, "NA", 30, "", 80, "-999.0"]), missing=[-999])
    assert features(graph) == {
        "age": [10, 30, 30, 30, 80, 30],
        "age is missing": [0, 1, 0, 1, 0, 1],
    }
    assert graph.features.dtype == "float32"
    assert (graph.summary()["features"], graph.stats().features) == (1, 2)


def test_categories_are_one_hot_and_identifiers_are_left_out(read):
    nodes = table(site=["y", "x", "y", "", "x", "x"], email=[*"uvwxyz"], row_id=range(6))
    assert features(read(EDGES, nodes)) == {
        "site = x": [0, 1, 0, 0, 1, 1],
        "site = y": [1, 0, 1, 0, 0, 0],
    }


def test_display_names_are_no_features(read):
    graph = read(EDGES, table(Name=["Al", "Al", "Al", "Bo", "Bo", ""]))
    assert graph.names == ["Al", "Al", "Al", "Bo", "Bo", "f"]
    assert graph.features is None


@pytest.mark.parametrize(
    "copy",
    [
        TEAMS,
        [team.upper() for team in TEAMS],
        ["Red", "red", "RED", "blue", "Blue", ""],
        [7, 7.0, 7, 9, 9, ""],
        [1.5, 2.5, 3.5, "", "", ""],
    ],
)
def test_a_copy_of_the_label_is_no_feature_unless_it_is_named(read, copy):
    nodes = table(team=TEAMS, copy=copy, age=[1, 2, 1, 2, 1, 3])
    graph = read(EDGES, nodes, label="team")
    assert graph.feature_names == ["age"]
    assert "Note: The column 'copy' repeats the label: it is left out." in describe(graph.receipt)
    named = read(EDGES, nodes, label="team", features=["copy"])
    assert named.feature_columns == ["copy"]
    assert "repeats the label" in named.receipt["notes"][0]


def test_a_column_headed_label_is_no_feature_even_when_unused(read):
    assert read(EDGES, table(label=TEAMS)).features is None


def test_a_rare_label_is_not_mistaken_for_a_column_of_zeros(read):
    nodes = "id,fraud,alerts\n" + "".join(f"{k},{int(k < 2)},{int(k == 50)}\n" for k in range(99))
    assert read("1,2\n", nodes, label="fraud").feature_names == ["alerts"]


def test_labels_are_split_sorted_and_may_be_missing(read):
    nodes = table(tags=["10; 9", "9", "?", "", "NA;9;", "10"])
    graph = read(EDGES, nodes, label="tags", label_separator=";", missing="?")
    assert graph.classes == ["9", "10"]
    assert list(labels(graph).values()) == [["9", "10"], ["9"], [], [], ["9"], ["10"]]


def test_unmatched_ids_stay_and_are_reported(read):
    graph = read("from,to\na,b\n", "id,x\nz,5\nb,1\nb,1\n")
    assert graph.ids == ["a", "b", "z"]
    assert features(graph) == {"x": [3, 1, 5], "is not in the node table": [1, 0, 0]}
    assert {
        "Nodes with no row: 1, such as 'a'.",
        "Rows with no edge: 1, such as 'z'.",
        "Lines skipped: 1 repeated.",
    } <= set(describe(graph.receipt))


@pytest.mark.parametrize(
    ("nodes", "keys"),
    [
        ("a,red\nb,blue\n", {"label": 2}),
        ("Our staff\n\nwho;TEAM \nb;blue\na;red\n", {"label": "team"}),
        (",who,team\n0,a,red\n1,b,blue\n", {"label": "team"}),
        (",team\na,red\nb,blue\n", {"label": "team"}),
        ("team,id\nred,a\nblue,b\n", {"label": "team"}),
        ("team,who\nred,a\nblue,b\n", {"label": "team", "id": "who"}),
    ],
)
def test_every_layout_of_a_node_table_gives_the_same_labels(read, nodes, keys):
    assert labels(read("from,to\na,b\n", nodes, **keys)) == {"a": ["red"], "b": ["blue"]}


def test_ids_on_both_sides_need_the_side_of_their_table(read):
    edges, nodes = "1 1\n2 1\n", "id,genre\n1,jazz\n3,folk\n"
    with pytest.raises(InputError, match="nodes_side"):
        read(edges, nodes, label="genre", bipartite=True)
    graph = read(edges, nodes, label="genre", bipartite=True, nodes_side="target")
    assert graph.ids == ["1", "2", "1", "3"]
    assert graph.labels.tolist() == [[0, 0], [0, 0], [0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("nodes", "keys", "message"),
    [
        (None, {"label": "team"}, "label: got 'team'.*`nodes`"),
        (table(team=TEAMS), {"label": "club"}, "label: .* no column 'club'.*'team'"),
        (table(team=[""] * 6), {"label": "team"}, "holds no label"),
        (table(team=TEAMS), {"label": 0}, "position from 1"),
        (table(x=[1, 2, 3, 4, 5, 1e300]), {}, "line 7.*too large"),
        ("id,team\na,red\n,blue\n", {}, "line 3: the blank in 'id'"),
        ("id,team\n", {}, "no rows"),
    ],
)
def test_an_unusable_node_table_is_refused(read, nodes, keys, message):
    with pytest.raises(InputError, match=message):
        read(EDGES, nodes, **keys)


def test_a_spreadsheets_errors_and_total_are_not_data(read):
    graph = read("from,to\na,b\n", "id,x\na,１．５\nb,#DIV/0!\nTotal,1.5\n")
    assert features(graph) == {"x": [1.5, 1.5], "x is missing": [0, 1]}
    assert graph.receipt["nodes"]["skipped"] == {"total": 1}


@pytest.mark.parametrize("twin", ["ZOË B", "Zoe\u0308 B", "Zoë\u00a0B", "Ｚoë B", "Zoë B."])
def test_lookalikes_stay_apart_and_are_noted(read, twin):
    graph = read("from,to\nZoë B,b\n", f"id,team\n{twin},{twin}\nb,Zoë B\n", label="team")
    assert (len(graph.ids), len(graph.classes)) == (3, 2)
    assert [note.split(" that look alike")[0] for note in graph.receipt["notes"]] == [
        "Ids",
        "Classes",
    ]


def test_a_table_without_headings_may_end_in_gaps(read):
    assert read(EDGES, "a,1,x\nb,2,\nc,3,y\n", label=3).summary()["labelled_nodes"] == 2


def test_a_wide_table_gives_its_numbers_unchanged(read):
    values = (np.random.default_rng(0).random((1100, 20)) < 0.1).astype(int)
    nodes = pd.DataFrame(values).add_prefix("word").rename_axis("id").to_csv()
    assert_array_equal(read("1,2\n", nodes).features.toarray(), values)


@pytest.mark.parametrize("mark", [-1, -1.0])
def test_a_missing_label_may_be_written_with_decimals(read, mark):
    nodes = table(y=["-1.0", "-1", "0.0", "0.0", "1.0", "1.0"])
    assert read(EDGES, nodes, label="y", missing=[mark]).classes == ["0.0", "1.0"]


@pytest.mark.parametrize(
    ("cells", "keys", "expected"),
    [
        (["1", "1.0", "01", "2.50", "2.5", "NaN"], {}, "1 1 1 2.5 2.5 -"),
        (["TRUE", "True", "TRUE", "FALSE", "None", "NULL"], {}, "TRUE TRUE TRUE FALSE - -"),
        (["None", "Mild", "None", "Bad", "N/A", "?"], {}, "None Mild None Bad - -"),
        (["EU", "NA", "EU", "AS", "NA", ""], {"missing": []}, "EU NA EU AS NA -"),
        (["AI", "NA", "DB", "AI", "NA", "ML"], {}, "AI - DB AI - ML"),
        (["red", "blue", "red;warm", "red", "red", ""], {}, "red blue red+warm red red -"),
        (["x|y", "z", "z", "z", "z", "NA"], {}, "x+y z z z z -"),
        (["x; y", "x", "y;z", "z", "z", "z"], {}, "x+y x y+z z z z"),
        (["x;y", "x;y", "z", "z", "z", "z"], {"label_separator": False}, "x;y x;y z z z z"),
    ],
)
def test_labels_are_read_by_their_meaning(read, cells, keys, expected):
    found = labels(read(EDGES, table(y=cells), label="y", **keys))
    assert " ".join("+".join(own) or "-" for own in found.values()) == expected
    for key in keys:
        with pytest.raises(InputError, match=f"`{key}: "):
            read(EDGES, table(y=cells), label="y")


def test_several_categories_in_a_cell_are_several_indicators(read):
    graph = read(EDGES, table(genres=["x|y", "y|z", "x|z|x", "x", "", "y"]))
    assert features(graph) == {
        "genres = x": [1, 0, 1, 1, 0, 0],
        "genres = y": [1, 1, 0, 0, 0, 1],
        "genres = z": [0, 1, 1, 0, 0, 0],
    }


@pytest.mark.parametrize("spelling", ["[{} {}]", '"({}, {})"', "{};{}", "{} {}"])
def test_lists_of_numbers_are_a_feature_for_each_entry(read, spelling):
    graph = read(EDGES, table(v=[spelling.format(k, k / 2) for k in range(6)]))
    assert features(graph) == {"v[0]": [*range(6)], "v[1]": [k / 2 for k in range(6)]}


def test_four_whole_numbers_in_a_cell_are_a_list_and_a_telephone_number_is_none(read):
    nodes = table(v=[f"10 20 30 4{k}" for k in range(6)], phone=[f"555 12 3{k}" for k in range(6)])
    assert [*features(read(EDGES, nodes))] == ["v[0]", "v[1]", "v[2]", "v[3]"]


def test_rows_that_spell_a_number_in_two_ways_do_not_conflict(read):
    assert labels(read("from,to\na,b\n", "id,y\na,1\na,1.0\nb,2\n", label="y"))["a"] == ["1"]


def test_the_first_of_two_columns_that_match_equally_holds_the_ids(read):
    graph = read("from,to\na,b\n", "who,partner_id,y\na,b,p\nb,a,q\n", label="y")
    assert labels(graph) == {"a": ["p"], "b": ["q"]}


def numbered(**columns):
    return pd.DataFrame(columns).rename_axis("id").to_csv()


def test_a_word_among_many_measurements_is_a_gap(read):
    found = features(read("1,2\n", numbered(x=["pending", *range(1, 50)])))
    assert found == {"x": [25, *range(1, 50)], "x is missing": [1] + [0] * 49}


def test_many_different_numbers_are_values_and_their_copy_is_no_feature(read):
    prices = np.random.default_rng(0).permutation(30) * 7.5
    nodes = numbered(price=[*prices[:-1], "NA"], log=np.log1p(prices), age=np.arange(30) % 4)
    graph = read("1,2\n", nodes, label="price")
    assert_array_equal(graph.values, [*prices[:-1], np.nan])
    assert (graph.classes, graph.labels, graph.feature_names) == ([], None, ["age"])
    assert len(read("1,2\n", nodes, label="price", label_kind="classes").classes) == 29


def test_forty_numbered_classes_are_no_values(read):
    graph = read("1,2\n", numbered(y=np.arange(200) % 40), label="y")
    assert (len(graph.classes), graph.values) == (40, None)


def test_a_word_that_turns_numbers_into_categories_is_noted(read):
    graph = read("from,to\na,b\n", "id,x\na,1\nb,1\nc,1\nd,soon\n")
    assert any("text because of 'soon'" in note for note in graph.receipt["notes"])
