import bz2
import gzip
import lzma
from datetime import UTC, datetime

import numpy as np
import pytest

from graphchorus.common.errors import InputError
from graphchorus.io.reading.receipt import describe
from tests.io.reading.named import weights

PLAIN = "source,target,weight\na,b,1.5\nb,c,2\nc,d,1200\n"
# Without a time stamp, since these bytes enter test ids, on which parallel workers must agree.
GZIPPED = gzip.compress(PLAIN.encode(), mtime=0)
WEIGHTS = {("a", "b"): 1.5, ("b", "c"): 2, ("c", "d"): 1200}


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.replace(",", separator) for separator in [",", "\t", ";", "|", " ", "   ", " , "]),
        *(PLAIN.replace("\n", end) for end in ["\r\n", "\r", "\n\n", ",\n", ",,,\n,,\n"]),
        GZIPPED,
        *(pack(PLAIN.encode()) for pack in [bz2.compress, lzma.compress]),
        *(bz2.compress(PLAIN.encode(), level) for level in [1, 5]),
        *(
            above + PLAIN
            for above in [
                "\ufeff",
                "sep=,\n",
                "Links, 2024\nBy:,me,today\n\n",
                "# a, b, c, d\n",
                "# ",
                "#",
            ]
        ),
        PLAIN.rstrip(),
        PLAIN + "# the end, at last\n#really\n",
        PLAIN.replace("b,c", "source,target,weight\nb,c"),
        "a,b,1.5\nb,c,2\nc,d,1200\n",
        "My links\n\na,b,1.5\nb,c,2\nc,d,1200\n",
        "a;b;1,5\nb;c;2,0\nc;d;1.200,0\n",
        "source target weight\na b 1,5\nb c 2,0\nc d 1200,0\n",
        "a b {'weight': 1.5}\nb c {'weight': 2}\nc d {'weight': 1200}\n",
        ' WEIGHT ,To,From\n"$1.50", "b",a\n+2e0,c,b\n"1,200.00",d,c\n',
        "from\tto\tweight\na\tb\t150%\nb\tc\t2\nc\td\t1\u202f200\n",
        ",left,right,weight\n0,a,b,1.5\n1,b,c,2\n2,c,d,1200\n",
        ",,,\n,source,target,weight\n,a,b,1.5\n,b,c,2\n,c,d,1200\n",
    ],
)
def test_every_spelling_of_a_list_gives_the_same_graph(read, content):
    graph = read(content)
    assert graph.ids == ["a", "b", "c", "d"]
    assert weights(graph) == WEIGHTS


@pytest.mark.parametrize(
    ("content", "message", "remedy", "expected"),
    [
        ("ann,bob\ncy,dee\n", "header", {"header": True}, {("cy", "dee"): 1}),
        ("3 2\n1 2\n1 3\n", "skip_rows: 1", {"skip_rows": 1}, {("1", "2"): 1, ("1", "3"): 1}),
        ("2 1\n0 1\n1 0\n", "skip_rows: 1", {"skip_rows": 1}, {("0", "1"): 1}),
        ("\n3 2\n0 1 5\n0 2 7\n", "skip_rows: 2", {"skip_rows": 2}, {("0", "1"): 5, ("0", "2"): 7}),
        ("2 2 1\n0 1 5\n", "skip_rows: 1", {"skip_rows": 1}, {("0", "1"): 5}),
        ("2 1\n0 1\n", "numbers of nodes", {"header": False}, {("0", "1"): 1, ("1", "2"): 1}),
        ("ann,bob\n", "header", {"header": False}, {("ann", "bob"): 1}),
        ('from,to,weight\na,b,"1,234"\n', "line 2.*decimal", {"decimal": "."}, {("a", "b"): 1234}),
        ("from;to;weight\na;b;1.234\n", "'1.234'.*decimal", {"decimal": ","}, {("a", "b"): 1234}),
        ("from,to\na,b\n#c,d\n", "line 3.*comments", {"comments": True}, {("a", "b"): 1}),
        (
            "from,to,weight\na,b,1\nb,c,-2\n",
            "line 3.*negative_weights",
            {"negative_weights": "drop"},
            {("a", "b"): 1},
        ),
        ("from,to,weight\na,b,-2\n", "'-2'", {"negative_weights": "absolute"}, {("a", "b"): 2}),
        ("from,to,weight\na,b,inf\n", "'inf' in 'weight'", {"weight": False}, {("a", "b"): 1}),
        (
            "from,to\né,b\n".encode("cp1252"),
            "line 2.*encoding",
            {"encoding": "cp1252"},
            {("b", "é"): 1},
        ),
        ("from,to\né,b\n".encode("utf-16"), "encoding", {"encoding": "utf-16"}, {("b", "é"): 1}),
        ("from~to\na~b\n", "separator", {"separator": "~"}, {("a", "b"): 1}),
        ("a,1;b,1\n", "separator", {"separator": ";"}, {("a,1", "b,1"): 1}),
        (
            "id,foo,bar\n1,a,b\n2,a,b\n",
            "`source: foo` and `target: bar`",
            {"source": 2, "target": "bar"},
            {("a", "b"): 1},
        ),
        ("0,1,0\n1,0,1\n0,1,0\n", "format", {"format": "matrix"}, {("1", "2"): 1, ("2", "3"): 1}),
        (",a,b\na,0,1\nb,2,0\n", "directed", {"directed": True}, {("a", "b"): 1, ("b", "a"): 2}),
    ],
)
def test_an_unclear_file_names_the_key_that_settles_it(read, content, message, remedy, expected):
    with pytest.raises(InputError, match=message):
        read(content)
    assert weights(read(content, **remedy)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("# nothing\n", "no rows"),
        ("source,target\n", "no edge"),
        ("source,target\na,a\n", "no edge.*self-loop"),
        ('# note\nfrom,to,memo\na,b,"two\nlines"\n\nc,,x\n', "line 6: the blank in 'to'"),
        ("a,\na,b\nb,c\n", "line 1: the blank"),
        ("from,to,weight\na,b,\nb,c,1\n", "line 2: the blank in 'weight'"),
        ("a,b,1\nb,c,heavy\nc,a,2\n", "line 2: 'heavy'"),
        ("from,to\na,b\nFenn, Yar,c\n", "line 3.*quoted"),
        ("from,to\n" + "a,b\n" * 300 + "a,b,c,d,e\n", "line 302: 5 cells"),
        ("a b\nb New York\nb c\n", "line 2.*quoted"),
        ('from,to\na,"b\nc,d\n', "line 2.*never closed"),
        ('from,to\na,"b\nc,d"\n', "line 2.*several lines"),
        ('from\tto\tnote\na\tb\t"x\nb\tc\ty"\n', "line 2.*later rows"),
        ("from;to;weight\na;b;1.5\nb;c;2,5\n", "line 3.*decimal"),
        ("source,target,Source\na,b,c\n", "`source: source`"),
        ('{"links": [[1, 2]]}', "JSON"),
        (GZIPPED[:-9], "cannot be read"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_file_is_refused_with_its_line(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ("#ai,#ml\n#ml,#go\n", ["#ai", "#go", "#ml"]),
        ("the,cat\nfrom,to\nto,the\n", ["cat", "from", "the", "to"]),
        ("n1 n2\nn3 n4\n", ["n1", "n2", "n3", "n4"]),
        ("gene1,gene2\nabl,myc\n", ["abl", "myc"]),
        ("0,1\nann,bob\nbob,cy\n", ["ann", "bob", "cy"]),
        ("0,1\n1,2\n", ["0", "1", "2"]),
        ("subject,predicate,object\nann,knows,bob\nbob,likes,cy\n", ["ann", "bob", "cy"]),
        ("bait,prey\nq1,q2\n", ["q1", "q2"]),
        ("1 2\t1\t99\n2 10\t1\t98\n", ["1", "2", "10"]),
        ("from,to\n東京,Αθήνα\n", ["Αθήνα", "東京"]),
        ("from,to\nb,10\n9,007\n7,a\n", ["007", "7", "9", "10", "a", "b"]),
    ],
)
def test_ids_are_told_from_headings_and_sorted(read, content, ids):
    assert read(content).ids == ids


def test_row_order_changes_nothing(read):
    rng = np.random.default_rng(0)
    rows = [f"n{u},{v},{w}\n" for u, v, w in rng.integers(1, 30, (200, 3))]
    first, second = (read("".join(rng.permutation(rows))) for _ in range(2))
    assert (first.ids, weights(first)) == (second.ids, weights(second))


@pytest.mark.parametrize(("merge", "weight"), [("sum", 9), ("max", 6), ("mean", 3)])
def test_repeats_merge_by_the_rule(read, merge, weight):
    assert weights(read("a,b,1\nb,a,2\na,b,6\n", merge=merge)) == {("a", "b"): weight}


def test_mirror_rows_count_once_only_if_all_rows_have_one(read):
    mirrored = "a,b,2\nb,a,2\nb,c,3\nc,b,3\nc,c,1\n"
    assert weights(read(mirrored)) == {("a", "b"): 2, ("b", "c"): 3}
    assert weights(read(mirrored.replace("c,b,3", "c,b,1"))) == {("a", "b"): 4, ("b", "c"): 4}


def test_the_receipt_accounts_for_every_line(read):
    rows = "a,b,2,x\na,b,3,x\na,a,5,x\nb,c,0,x\n\nc,d,1,x\nd,e,2,x\n"
    assert describe(read(f"# ours\nTitle\nfrom,to,weight,memo\n{rows}", min_weight=2).receipt) == [
        "Edges: edges.csv, text separated by commas, 6 rows.",
        "Columns used: 'from' as source, 'to' as target (by headings; `source` and `target` choose "
        "others), 'weight' as weight (by its heading; `weight: false` ignores it).",
        "Columns ignored: 'memo'.",
        "Lines skipped: 1 comment, 1 title, 1 empty.",
        "Rows: of 6, 2 became edges, 1 merged with another row (sum of weights), "
        "1 dropped (self-loop), 1 dropped (zero weight), 1 dropped (below min_weight).",
        "Graph: 5 nodes, 2 edges, undirected "
        "(any direction is dropped; `directed: true` keeps it).",
        "Components: 3, the largest of 2 nodes. Isolated nodes: 1.",
    ]


def test_skipped_rows_keep_their_line_numbers(read):
    with pytest.raises(InputError, match="line 4"):
        read('a "title\nx,y,z\na,b\nb,\n', skip_rows=2)


def test_bipartite_sides_keep_shared_ids_apart(read):
    graph = read("2 1\n1 1\n10 3\n", bipartite=True)
    assert graph.ids == ["1", "2", "10", "1", "3"]
    assert graph.sides.tolist() == [False, False, False, True, True]
    assert graph.edges.tolist() == [[0, 3], [1, 3], [2, 4]]


def test_edge_labels_line_up_with_merged_edges(read):
    graph = read("from,to,kind\nc,b,x\na,a,z\nb,a,y\na,b,x\nc,d,\n", edge_label="kind")
    assert graph.edge_classes == ["x", "y"]
    assert graph.edge_labels.tolist() == [[True, True], [True, False], [False, False]]


def test_edge_labels_cannot_double_as_weights(read):
    with pytest.raises(InputError, match="weight: false"):
        read(PLAIN, edge_label="weight", weight="weight")
    assert not read("1,2,5\n2,3,4\n", edge_label=3).stats().weighted


def timed(*times):
    return "from;to;when\n" + "".join(f"a;n{k};{time}\n" for k, time in enumerate(times))


@pytest.mark.parametrize(
    "times",
    [
        ("2024-02-01", "2024-03-13 14:30"),
        ("2024-02-01T01:00:00+01:00", "2024-03-13T14:30:00Z"),
        ("01/02/2024", "13/03/2024 14:30"),
        ("2/1/2024", "3/13/2024 2:30 PM"),
        ("1.2.2024", "13.3.2024 14:30:00"),
        ("1 Feb 2024", "March 13, 2024 14:30"),
        ("1706745600", "1710340200"),
    ],
)
def test_every_spelling_of_a_date_gives_the_same_time(read, times):
    dates = datetime(2024, 2, 1, tzinfo=UTC), datetime(2024, 3, 13, 14, 30, tzinfo=UTC)
    assert read(timed(*times), time="when").rows.times.tolist() == [d.timestamp() for d in dates]


@pytest.mark.parametrize(
    "times", [("01/02/2024", "03/04/2024"), ("13/02/2024", "02/13/2024"), ("13/02/24",), ("soon",)]
)
def test_unclear_dates_ask_for_their_format(read, times):
    with pytest.raises(InputError, match=r"line 2.*time_format"):
        read(timed(*times), time="when")


def test_a_time_format_settles_the_order(read):
    times = read(timed("01/02/24", "02/01/24"), time="when", time_format="%d/%m/%y").rows.times
    assert times[0] - times[1] == 30 * 86400


def test_early_rows_alone_weigh_an_early_network(read):
    graph = read("from,to,weight,t\na,b,1,1\nb,a,2,2\nb,c,4,3\na,b,8,4\n", time="t")
    early = graph.before(3)
    assert graph.stats().timed
    assert (early.n_nodes, early.edges.tolist(), early.weights.tolist()) == (3, [[0, 1]], [3])


@pytest.mark.parametrize(
    "content",
    [
        "type,source,destination\nx,a,b\nx,b,c\n",
        "edge_id,source_id,target_id\n1,a,b\n2,b,c\n",
        "date,recipient,sender\n2020-01-01,b,a\n2020-01-02,c,b\n",
        "source_id,target_id,source,target\n1,2,a,b\n2,3,b,c\n",
        "# of calls,caller,callee\n7,a,b\n9,b,c\n",
        "# Calls, by me, today\na,b,1\nb,c,1\n",
        "geneA,geneB,score\na,b,7\nb,c,9\n",
        "gene1,gene2,source\na,b,x\nb,c,y\n",
        "tf,target,score\na,b,7\nb,c,9\n",
        "id,parent,score\na,b,7\nb,c,9\n",
        *(f"{top}\na,b\nb,c\n" for top in ["id,friend", "id1,id2", "V1,V2", "p1,p2"]),
        "a b {}\nb c {'color': 'red', 'size': 2}\n",
    ],
)
def test_clear_headings_give_the_ends(read, content):
    assert weights(read(content, directed=True)) == {("a", "b"): 1, ("b", "c"): 1}


@pytest.mark.parametrize(
    "top",
    [
        *("weight,node1,node2", "date,x,y", "txn_id,payer,payee", "# of calls,x,y"),
        *("id,user1,user2", "kind,node1,node2", "kind,source,dest", "kind,tf,target"),
    ],
)
def test_the_first_two_columns_are_no_ends_against_their_headings(read, top):
    assert read(f"{top}\n1,10,11\n2,11,12\n4,10,12\n").ids == ["10", "11", "12"]


def test_digits_unlike_those_below_do_not_make_an_edge(read):
    assert read("n1,n2\nTP53,MDM2\n").ids == ["MDM2", "TP53"]
    with pytest.raises(InputError, match="header: true"):
        read("user_1,friend\nann,bob\nbob,cy\n")


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
def test_networkx_attributes_give_their_weight(read, separator):
    rows = [
        ("a", "b", "{'color': 'red, dark', 'weight': 3, 'size': 9}"),
        ("b", "c", "{'weight': np.float64(2.5e-05)}"),
        ("c", "d", "{'color': 'red'}"),
    ]
    graph = read("\n".join(map(separator.join, rows)))
    assert weights(graph) == {("a", "b"): 3, ("b", "c"): 2.5e-5, ("c", "d"): 1}


def test_a_networkx_weight_that_is_no_number_is_refused(read):
    content = "a b {}\nb c {'weight': tensor(2.)}\n"
    with pytest.raises(InputError, match=r"line 2.*weight: false"):
        read(content)
    assert weights(read(content, weight=False)) == {("a", "b"): 1, ("b", "c"): 1}


def test_columns_count_from_one(read):
    with pytest.raises(InputError, match=r"edge_label.*from 1"):
        read(PLAIN, edge_label=0)


@pytest.mark.parametrize("cell", ["ann;cy", '"ann, cy"', "ann | cy"])
def test_cells_that_list_several_recipients_are_refused_until_called_nodes(read, cell):
    content = f"from,to\nann,bob\ncy,ann\nbob,{cell}\nbob,cy\ndee,{cell}\n"
    with pytest.raises(InputError, match=r"line 4 \(and 1 more\).*several nodes"):
        read(content)
    assert read(content, format="edge_list").n_nodes == 5


def test_names_with_commas_are_single_nodes(read):
    assert read('from,to\n"Lee, Ann","Cy, Bob"\nLee,"Dee, Eve"\n').n_nodes == 4


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1", "cp1251"])
def test_a_file_that_is_marked_as_utf_8_is_never_read_in_another_encoding(read, encoding):
    content = "from,to\nBjörn,b\n".encode("utf-8-sig")
    with pytest.raises(InputError, match="is UTF-8 text"):
        read(content, encoding=encoding)
    assert weights(read(content, encoding="utf-8-sig")) == {("Björn", "b"): 1}
