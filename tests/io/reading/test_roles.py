"""Which column gets which role, and which option a refusal offers."""

import io
import re
import tarfile
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import yaml

import graphchorus
from graphchorus import read_graph
from graphchorus.common.errors import InputError
from graphchorus.io.reading.receipt import describe
from tests.io.reading.named import features, labels, weights
from tests.io.reading.tables import NAMES, columns_of, table_of, text_of


def roles(graph):
    used = graph.receipt["edges"]["columns"]
    found = [
        title if key in ("source", "target") else f"{key}={title}" for key, title in used.items()
    ]
    kinds = ["directed"] * graph.directed + ["bipartite"] * (graph.sides is not None)
    return re.sub(r"column (?=\d)", "", " ".join(found + kinds))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("top", "kinds", "expected"),
    [
        ("", "number number stars", "1 2 weight=3"),
        ("", "name good stars", "1 2 weight=3"),
        ("", "number number unix", "1 2 time=3"),
        ("", "number number decimal unix", "1 2 time=4"),
        ("", "unix number number", "2 3 time=1"),
        ("", "date name name decimal", "2 3 time=1"),
        ("", "row number number", "2 3"),
        ("", "ticket name name", "2 3"),
        ("", "name kind name", "1 3 relation=2 directed"),
        ("", "name kind good", "1 3 relation=2 directed"),
        ("", "number kind number", "1 3 relation=2 directed"),
        ("", "name name kind", "1 2 relation=3 directed"),
        ("", "name name name", "1 2"),
        ("", "name kind name date", "1 3 time=4 relation=2 directed"),
        ("foo,bar,baz", "kind name name", "bar baz"),
        ("Datum,Von,Nach,Betrag", "date name name decimal", "Von Nach time=Datum"),
        ("id,to,from", "row number number", "from to"),
        ("person,company,from,to", "name good year later", "person company bipartite"),
        ("caller,callee,from,to", "number number date date", "caller callee"),
        ("src_ip,src_port,dst_ip,dst_port", "name few name number", "src_ip dst_ip"),
        ("alpha,beta,f1,f2", "name good stars stars", "alpha beta"),
        (
            "source,target,updated_at,created_at",
            "name name date date",
            "source target time=created_at",
        ),
        ("source,target,travel_time,year", "name name decimal year", "source target"),
        ("source,type,target,flagged", "name kind name flag", "source target"),
        ("h,r,t", "name kind name", "h t relation=r directed"),
        ("tail_id,rel,head_id", "number code number", "head_id tail_id relation=rel directed"),
        ("item,user,rating", "number few stars", "user item bipartite"),
        ("order_id,customer_id,product_id", "row few number", "customer_id product_id bipartite"),
        ("user_id,friend_id,game_id", "number number few", "user_id friend_id"),
        ("employee,manager,project", "name name good", "employee manager"),
        ("a,b,is_link", "name name flag", "a b is_link=is_link"),
        ("", "number number compact", "1 2 time=3"),
        (
            "ticket,opened_by,closed_by,city,product",
            "ticket name name kind code",
            "opened_by closed_by",
        ),
        ("site,plant,pollinator", "kind number few", "plant pollinator bipartite"),
        ("session_id,item_id", "few number", "session_id item_id bipartite"),
        ("lncRNA,miRNA", "few number", "lncRNA miRNA bipartite"),
        ("body_id_post,body_id_pre", "number number", "body_id_pre body_id_post"),
        ("child,parent,depth", "number few stars", "child parent"),
        (":START_ID(A),:END_ID(B)", "few number", ":START_ID(A) :END_ID(B) bipartite"),
        ("# userId,movieId,stars", "few number stars", "userId movieId bipartite"),
        ("source,target,relation", "name name decimal", "source target"),
        ("", "row number number unix", "2 3 time=4"),
        ("subj,pred,obj,note", "name kind name good", "subj obj relation=pred directed"),
        ("user_id,widget_id", "few number", "user_id widget_id bipartite"),
        ("user,follows", "number number", "user follows"),
        ("PULocationID,DOLocationID", "number number", "PULocationID DOLocationID"),
        ("from,to,dropoff_time,pickup_time", "name name date date", "from to time=pickup_time"),
        ("user_id,item_id,state_label", "few number flag", "user_id item_id bipartite"),
    ],
)
def test_the_evidence_gives_each_column_its_role(read, top, kinds, expected, seed):
    assert roles(read(table_of(top, kinds, seed))) == expected


@pytest.mark.parametrize(
    ("top", "kinds", "expected"),
    [
        ("", "number number code", "1 2 relation=3 directed"),
        ("", "number code number", "1 3 relation=2 directed"),
        ("", "number number flag", "1 2 is_link=3"),
        ("id,to,from,label", "row name name flag", "from to is_link=label"),
        ("shop_id,widget_id", "few number", "shop_id widget_id bipartite"),
        ("USERID,TARGETID", "few few", "USERID TARGETID bipartite"),
        ("", "number number flag unix", "1 2 time=4 is_link=3"),
        ("from,to,is_positive", "name name flag", "from to is_link=is_positive"),
        ("drug,target,source", "good name kind", "drug target"),
        ("from,to,paid on,due on", "name name date date", "from to time=paid on"),
        ("from,to,Weight,~weight", "name name stars stars", "from to weight=Weight"),
        ("ticket,foo,bar", "ticket name good", "foo bar"),
        ("owner_id,company_id", "few number", "owner_id company_id bipartite"),
        ("", "name kind name sign", "1 3 relation=2 is_link=4 directed"),
        ("target,weight", "name decimal", "target weight"),
    ],
)
def test_the_first_option_that_a_refusal_prints_settles_it(read, top, kinds, expected):
    with pytest.raises(InputError) as refusal:
        read(table_of(top, kinds))
    offer = re.search(r"`(\w+: [^`]+)`(?: and `(\w+: [^`]+)`)?", str(refusal.value))
    keys = yaml.safe_load("\n".join(filter(None, offer.groups())))
    assert roles(read(table_of(top, kinds), **keys)) == expected


def test_false_ignores_what_was_found(read):
    content = table_of("user,film,relation,date,weight", "few number kind date stars")
    keys = dict.fromkeys(["relation", "time", "weight", "bipartite"], False)
    assert (
        roles(read(content))
        == "user film weight=weight time=date relation=relation directed bipartite"
    )
    assert roles(read(content, **keys)) == "user film"


def test_the_node_table_shows_which_columns_are_ends(read):
    first, second = NAMES[:8] * 2, NAMES[8:] * 2
    edges = text_of(["site", "foo", "bar"], [[f"s{k % 7}" for k in range(16)], first, second])
    with pytest.raises(InputError, match="`source` and `target`"):
        read(edges)
    assert roles(read(edges, text_of(["id"], [NAMES]))) == "foo bar"


def test_triples_keep_their_relations_and_the_receipt_counts_them(read):
    nodes = "id,type\na,drug\nb,gene\n"
    graph = read("tail,relation,head\nb,y,a\nb,x,a\nb,x,a\na,z,a\nc,x,b\n", nodes)
    assert graph.relation_names == ["x", "y"]
    assert graph.rows.pairs.tolist() == [[0, 1], [0, 1], [0, 1], [1, 2]]
    assert graph.rows.relations.tolist() == [1, 0, 0, 0]
    assert [graph.node_type_names[k] for k in graph.node_types] == ["drug", "gene", ""]
    assert (len(graph.edges), graph.summary()["edges"]) == (2, 3)
    assert "Relations: 2. The task `links` asks which triples are missing." in describe(
        graph.receipt
    )


def test_a_pair_labelled_0_is_no_edge_but_its_nodes_stay(read):
    graph = read("from,to,label\na,b,TRUE\nb,c,FALSE\n", is_link="label")
    assert (graph.ids, weights(graph)) == (["a", "b", "c"], {("a", "b"): 1})


@pytest.mark.parametrize("cells", [("0", "0", "0"), ("1", "0", "NA")])
def test_rows_labelled_0_are_never_silently_edges(read, cells):
    with pytest.raises(InputError, match="`is_link: label`"):
        read("from,to,label\na,b,{}\nb,c,{}\nc,a,{}\n".format(*cells))


def test_two_kinds_of_people_who_share_their_names_are_one_set(read):
    rows = "".join(f"{a},{b}\n" for a, b in pairwise(NAMES))
    assert read(f"teacher,student\n{rows}").ids == sorted(NAMES)


def test_numbered_teachers_who_could_also_be_students_need_a_key(read):
    content = "teacher,student\n" + "".join(f"{k},{(k + 3) % 20}\n" for k in range(20))
    with pytest.raises(InputError, match="`bipartite: false`"):
        read(content)
    assert [read(content, bipartite=two).n_nodes for two in (False, True)] == [20, 40]
    # Nobody is their own teacher, so these are two numberings.
    assert read(f"{content}4,4\n").n_nodes == 40


@pytest.mark.parametrize(
    ("content", "kinds"),
    [
        ("# Directed graph: votes.txt\n1 2\n2 3\n", "directed"),
        ("% asym unweighted\n1 2\n2 3\n", "directed"),
        ("%asym unweighted x\n1 2\n2 3\n", "directed"),
        ("Source,Target,Type\na,b,Directed\n", "directed"),
        ("% bip unweighted\n1 2\n2 3\n", "bipartite"),
        ("*vertices 3 1\n*edges\n3 1\n", "bipartite"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 3\n", "bipartite"),
        ("# Undirected graph, not bipartite\n1 2\n2 3\n", ""),
        ("# Directed graph (each unordered pair of nodes is saved once)\n1 2\n2 3\n", ""),
    ],
)
def test_a_file_that_names_its_kind_is_obeyed(read, content, kinds):
    assert " ".join(roles(read(content)).split()[2:]) == kinds


@pytest.mark.parametrize(
    "content",
    [
        "a b c d\nb c\nc d\nd\n",
        "a: b c d\nb: c\nc: d\nd:\n",
        "a,b,c,d\nb,c,,\nc,d,,\nd,,,\n",
        "a a a b c a a b\nb c d c d b c c\n",
        "node neighbours\na b c d\nb c\nc d\nd\n",
        "user,friends\na,b,c,d\nb,c\nc,d\nd\n",
        "a::b\na::c\na::d\nb::c\nc::d\n",
        "#script.py\n# GMT Sat\n# \na b c d\nb c\nc d\nd\n",
        ",0,1,2,3,4,5,6,7\nsource,a,a,a,b,c,a,a,b\ntarget,b,c,d,c,d,b,c,c\n",
        "(a, b)\n(a, c)\n(a, d)\n(b, c)\n(c, d)\n",
        "| from | to |\n|---|---|\n|a|b|\n|a|c|\n|a|d|\n|b|c|\n|c|d|\n",
        "from,to,n\na,b,1\na,c,1\na,d,1\nb,c,1\nc,d,1\nTotal,,5\n",
        "from,to,n\n-,-,-\na,b,1\na,c,1\na,d,1\nb,c,1\nc,d,1\n",
        "// by hand\na b\na c\na d\nb c\nc d\n",
        '"from" "to"\n"1" a b\n"2" a c\n"3" a d\n"4" b c\n"5" c d\n',
    ],
)
def test_every_shape_gives_the_same_graph(read, content):
    assert ["".join(pair) for pair in weights(read(content))] == ["ab", "ac", "ad", "bc", "cd"]


def test_rows_of_equally_many_neighbours_are_not_cut_to_their_first(read):
    content = "".join(
        " ".join(str((k + step) % 9) for step in (0, 1, 3, 4)) + "\n" for k in range(9)
    )
    with pytest.raises(InputError, match="format: adjacency_list"):
        read(content)
    assert len(read(content, format="adjacency_list").edges) == 27


def test_a_second_row_of_headings_is_no_edge(read):
    body = table_of("", "few number stars")
    assert roles(read(f"Who,,What\nuser,film,stars\n{body}")) == "user film bipartite"
    with pytest.raises(InputError, match="skip_rows: 1"):
        read(f"from,to,n\nlong,long,int\n{body}")


def test_an_archive_of_one_file_is_that_file(read):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        (member := tarfile.TarInfo("data/net.sif")).size = 9
        archive.addfile(member, io.BytesIO(b"a pp b c\n"))
    assert weights(read(packed.getvalue())) == {("a", "b"): 1, ("a", "c"): 1}


@pytest.mark.parametrize(
    ("top", "kinds"),
    [
        ("date,lender,borrower,weight", "date name name decimal"),
        ("userId,movieId,timestamp", "few number unix"),
        ("", "name kind name"),
    ],
)
def test_a_frame_is_read_like_its_file(read, top, kinds):
    content = table_of(top, kinds)
    dates = ["date"] * ("date" in top)
    frame = pd.read_csv(io.StringIO(content), header=0 if top else None, parse_dates=dates)
    first, second = read(content), read_graph(edges=frame.set_axis(frame.index * 7))
    assert (roles(first), first.ids, weights(first)) == (roles(second), second.ids, weights(second))
    assert str(first.rows.times) == str(second.rows.times)


@pytest.mark.parametrize("place", ["column", "named index", "index"])
def test_a_frame_of_nodes_may_hold_its_ids_anywhere(place):
    edges = pd.DataFrame({"from": [10**12, 7], "to": pd.Series([7.0, "x"], dtype=object)})
    nodes = pd.DataFrame(
        {"team": pd.Categorical(["a", None]), "v": [[1, 2], [3, 4.5]]}, [7, 10**12]
    )
    nodes = nodes if place == "index" else nodes.rename_axis("who")
    graph = read_graph(
        edges=edges, nodes=nodes.reset_index() if place == "column" else nodes, label="team"
    )
    assert labels(graph) == {"7": ["a"], str(10**12): [], "x": []}
    assert features(graph)["v[1]"][:2] == [2, 4.5]


def test_a_table_of_films_describes_the_side_of_films(read):
    graph = read("userId,movieId\n1,1\n2,1\n2,2\n", "movieId,genre\n1,a\n2,b\n", label="genre")
    assert graph.labels.any(axis=1).tolist() == graph.sides.tolist() == [False, False, True, True]


def test_the_receipt_gives_each_role_its_evidence_and_its_key(read):
    graph = read(text_of(["day", "foo", "bar"], columns_of("date name name")))
    assert describe(graph.receipt)[1] == (
        "Columns used: 'foo' as source, 'bar' as target (by shared values; `source` and `target` "
        "choose others), 'day' as time (by its heading; `time: false` ignores it)."
    )


@pytest.mark.parametrize("row", ["{}\t{}", '{},"[{}]"'])
def test_a_cell_that_lists_neighbours_is_an_edge_to_each(read, row):
    club = nx.karate_club_graph()
    rows = (row.format(u, ",".join(str(v) for v in club[u] if v > u)) for u in range(33))
    top = "node\tfriends\n" if "\t" in row else "node,friends\n"
    graph = read(top + "\n".join(rows))
    assert {*weights(graph)} == {(str(u), str(v)) for u, v in club.edges}


def test_numbers_that_never_meet_in_a_row_are_one_set_of_nodes(read):
    rows = "".join(f"{a},{b}\n" for a in range(9) for b in range(9) if a != b)
    assert roles(read(f"firm_id,supplier_id\n{rows}")) == "firm_id supplier_id"
    with pytest.raises(InputError, match="`bipartite: true`"):
        read(f"firm_id,supplier_id\n{rows}3,3\n")


def test_a_column_of_a_few_kinds_is_not_made_an_end_by_its_place(read):
    rows = "".join(f"{100 + k} {k % 3 + 1} {135 + k}\n" for k in range(40))
    with pytest.raises(InputError, match="`source` and `target`"):
        read(rows + rows)


def test_a_date_with_gaps_is_a_time_only_if_it_is_headed_as_one(read):
    rows = "a,b,2020-01-05\nb,c,\n"
    assert roles(read(f"from,to,closed\n{rows}")) == "from to"
    with pytest.raises(InputError, match="`time: false`"):
        read(f"from,to,date\n{rows}")


@pytest.mark.parametrize("day", ["19700102", "Fri Jan 02 00:00:00 +0000 1970"])
def test_dates_of_logs_are_seconds(read, day):
    assert read(f"from,to,date\na,b,{day}\n").rows.times.tolist() == [86400]


def test_a_short_year_is_read_where_the_month_must_come_first(read):
    times = read("from,to,date\na,b,1/2/20\nb,c,1/31/20\n").rows.times
    assert times.tolist() == [pd.Timestamp(2020, 1, day, tz="UTC").timestamp() for day in (2, 31)]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("c small\np edge 3 2\ne 1 2\ne 2 3\n", "DIMACS"),
        ("1 Ann\n2 Bo\n#\n1 2\n", "Trivial Graph Format"),
        ("@prefix e: <e:> .\ne:a e:p e:b .\n", "Turtle"),
        ("*node data\nid\na\n", "VNA"),
        (b"ARROW1\0\0\xff", "Feather"),
    ],
)
def test_another_format_is_refused_by_its_name(read, content, name):
    with pytest.raises(InputError, match=name):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        'graph [ node [ id 0 label "a" _x NaN ] node [ id 1 label "b" note "one\ntwo" ]\n'
        "edge [ source 0 target 1 key 0 weight 1 ] edge [ source 0 target 1 key 0 weight 1 ] ]",
        '<graphml><key id="w" for="edge" attr.name="weight" attr.type="int"/><graph>'
        '<edge source="a" target="b"><data key="w">2.0</data></edge></graph></graphml>',
        '<gexf><graph timeformat="datetime"><attributes class="edge"><attribute id="0" '
        'title="weight"/></attributes><edges><edge source="a" target="b" start="2020-01-01T10:00">'
        '<attvalues><attvalue id="0" value="2"/></attvalues></edge></edges></graph></gexf>',
        " *Vertices 2\n1 a\n2 b\n*Edges\n1 2 [1-3]\n1 2 1 [4]\n",
    ],
)
def test_a_graph_file_is_read_as_its_writers_write_it(read, content):
    assert weights(read(content)) == {("a", "b"): 2}


def test_a_list_that_pandas_wrote_is_several_labels(read):
    graph = read("from,to\na,b\nb,c\n", "id,y\na,\"['p', 'q']\"\nb,['q']\nc,[]\n", label="y")
    assert labels(graph) == {"a": ["p", "q"], "b": ["q"], "c": []}


def test_one_column_shows_what_the_commas_of_another_mean(read):
    graph = read("from,to\na,b\n", 'id,x,y\na,"1,234,567","5,310"\nb,2,7\n')
    assert features(graph)["y"] == [5310, 7]


def test_a_measurement_is_not_joined_for_lack_of_matching_ids(read):
    with pytest.raises(InputError, match="No id in 'id'"):
        read("from,to\n30,40\n", "id,age\nann,30\nbo,40\n")


def test_a_first_node_without_edges_is_no_heading(read):
    assert labels(read("from,to\nann,bo\n", "zed,x\nann,x\nbo,y\n", label=2))["zed"] == ["x"]


def test_headed_ends_that_only_group_finer_ones_are_not_taken_for_the_ends(tmp_path):
    rng = np.random.default_rng(0)
    rows = [f"{u % 4},A{u},{v % 4},A{v},{u + v}.5" for u, v in rng.integers(60, size=(200, 2))]
    path = tmp_path / "transfers.csv"
    path.write_text("\n".join(["From Bank,Account,To Bank,Account,Amount Paid", *rows]))
    with pytest.raises(graphchorus.InputError, match="`source: 2` and `target: 4`"):
        graphchorus.read_graph(path)
    assert graphchorus.read_graph(path, source=2, target=4).n_nodes == 60


def test_a_mark_of_a_gap_among_several_labels_is_no_class():
    edges = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"]})
    nodes = pd.DataFrame({"id": ["a", "b", "c"], "genre": ["jazz|NA", "jazz|rock", "NA"]})
    assert graphchorus.read_graph(edges, nodes=nodes, label="genre").classes == ["jazz", "rock"]
