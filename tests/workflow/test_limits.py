"""Oversized input is refused by name, in a process whose memory and CPU time are capped."""

import io
import sys
from itertools import pairwise

import openpyxl
import pyarrow as pa
import pytest
import yaml
from pyarrow import parquet

from tests.workflow.capping import cap
from tests.workflow.harness import CHECKOUT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's RLIMIT_AS")

GRAPHCHORUS = ("-m", "graphchorus")
SNAKEMAKE = ("-m", "snakemake", "-s", CHECKOUT / "Snakefile", "--cores=1", "--dry-run")
LESMIS = "datasets: {a: {builtin: lesmis}}\n"
DEEP, LONG = "deeper than the limit of 50 levels", "longer than the limit of 1,000,000 characters"
WIDE = "more columns than the limit of 100,000"
PADDED = "under 1 cell in 20 is given"


@pytest.fixture
def refusal(folder, tmp_path):
    """The message of a command that must fail, given the content of a file `x.yaml` or `x.csv`."""

    def refusal(content, *arguments):
        (tmp_path / "ring.csv").write_text("source,target\na,b\nb,c\nc,d\nd,a\n")
        for name in {"x.yaml", "x.csv"} & {*arguments}:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        run = folder.execute(sys.executable, *arguments, check=False, preexec_fn=cap)
        assert run.status == 1, run.output[-2000:]
        assert "Traceback" not in run.output
        assert len(run.output) < 2000
        return run.output

    return refusal


def aliases(template, item="*a{}"):
    """Twelve values, each of which holds the one before it nine times."""
    rows = (
        f"&a{k + 1} " + template % ", ".join(item.format(k, key) for key in range(9))
        for k in range(12)
    )
    return f"[&a0 {{x: 1}}, {', '.join(rows)}]"


def grid(values):
    return f"{LESMIS}methods: {{v: {{method: gcn, grid: {{width: {values}}}}}}}"


def study(**values):
    return yaml.safe_dump({"datasets": {"a": {"builtin": "lesmis"}}} | values)


def links(**keys):
    return {"task": "links", **keys}


def nested_members(depth, each):
    """Variants that each have the one before as their members."""
    names = ["spectral", *(f"v{k}" for k in range(depth))]
    return {
        name: {
            "method": "concat",
            "members": [member, "line", *[{"method": member, "head": "cosine"}] * (each - 1)],
        }
        for member, name in pairwise(names)
    }


THOUSAND = {"method": "node2vec", "grid": {"p": [*range(1, 11)], "q": [*range(1, 101)]}}
CONFIGS = {
    "deep lists": (grid("[" * 5000 + "]" * 5000), DEEP),
    "deep JSON": ('{\t"a":' * 5000 + "1" + "}" * 5000, DEEP),
    "an alias of itself": (grid("&a [*a]"), DEEP),
    "aliases of lists": (grid(aliases("[%s]")), LONG),
    "aliases of merges": (grid(aliases("{<<: [%s]}")), LONG),
    "aliases of a text": (grid(f"[&a {'x' * 10**5}{', *a' * 10**4}]"), LONG),
    "a long file": (grid([1] * 10**6), LONG),
}
STUDIES = {
    "seeds": (study(experiments={"e": links(seeds=10000)}), "count from 1 to 1,000"),
    "listed seeds": (study(experiments={"e": links(seeds=[*range(1001)])}), "limit of 1,000"),
    "experiments": (study(experiments={f"e{k}": links() for k in range(1001)}), "limit of 1,000"),
    "a sampled grid": (
        study(
            methods={
                "v": {"method": "gcn", "tune": 5, "grid": {f"k{k}": [1, 2] for k in range(70)}}
            }
        ),
        "methods.v.grid: its values combine in more ways than the limit",
    ),
    "many grids": (study(methods={f"v{k}": THOUSAND for k in range(999)}), "5,000 variants"),
    "many tuned grids": (
        study(methods={f"v{k}": THOUSAND | {"tune": True} for k in range(999)}),
        "25,000 methods and members",
    ),
    "deep members": (study(methods=nested_members(1000, 1)), "deeper than the limit of 20"),
    "doubling members": (study(methods=nested_members(19, 2)), "25,000 methods and members"),
    "one long plan": (
        study(methods={"v": THOUSAND}, experiments={"e": links(methods=["v"], seeds=1000)}),
        "experiments.e: this takes the study past the limit of 250,000 steps",
    ),
    "many short plans": (
        study(
            datasets={f"d{k}": {"builtin": "lesmis"} for k in range(20)},
            experiments={f"e{k}": links(methods=["katz"], seeds=1000) for k in range(20)},
        ),
        "limit of 250,000 steps",
    ),
}


@pytest.mark.parametrize("case", CONFIGS)
def test_an_oversized_config_is_refused_before_it_is_read(refusal, case):
    text, limit = CONFIGS[case]
    assert limit in refusal(text, *GRAPHCHORUS, "run", "x.yaml")


@pytest.mark.parametrize("case", STUDIES)
def test_an_oversized_study_is_refused_before_it_is_planned(refusal, case):
    text, limit = STUDIES[case]
    assert limit in refusal(text, *GRAPHCHORUS, "run", "x.yaml", "--dry-run")


def test_a_config_among_snakemakes_options_is_refused_likewise(refusal):
    run = (*GRAPHCHORUS, "run", "--dry-run")
    assert DEEP in refusal(CONFIGS["deep JSON"][0], *run, "--configfile", "x.yaml")
    assert DEEP in refusal("", *run, "--config", f"methods={'[' * 5000}{']' * 5000}")
    assert LONG in refusal("", *run, "-C", "effort=quick", f"methods={aliases('[%s]')}")


@pytest.mark.parametrize(
    ("text", "limit"),
    [(grid("[" * 100 + "]" * 100), DEEP), CONFIGS["aliases of lists"]],
    ids=["deep", "long"],
)
def test_the_snakefile_refuses_what_snakemake_could_read(refusal, text, limit):
    assert limit in refusal(text, *SNAKEMAKE, "--configfile", "x.yaml")


def line(separator=",", cells=2_000_000):
    return separator.join(["n1"] * cells) + "\n"


def wide_vector():
    parquet.write_table(pa.table({"id": ["a"], "v": [[0.5] * 2_000_000]}), file := io.BytesIO())
    return file.getvalue()


def diagonal_sheet():
    book = openpyxl.Workbook()
    for k in range(1, 7200):
        book.active.cell(k, k, "a")
    book.save(file := io.BytesIO())
    return file.getvalue()


def own_attributes():
    return f"graph [ {' '.join(f'node [ id {k} x{k} 1 ]' for k in range(20_000))} ]"


FILES = {
    "commas": (line, f"x.csv, line 1 has {WIDE}"),
    "spaces": (lambda: "\n\n" + line(" "), f"x.csv, line 3 has {WIDE}"),
    "below headings": (lambda: "source\ttarget\na\tb\n" + line("\t"), f"line 3 has {WIDE}"),
    "far below": (lambda: "source,target\n" + "a,b\n" * 500 + line(), "line 502: 2000000 cells"),
    "one long row": (lambda: line(cells=50_000) + "a,b\n" * 100_000, PADDED),
    "a vector": (wide_vector, WIDE),
    "a sheet": (diagonal_sheet, PADDED),
    "attributes": (own_attributes, PADDED),
    "deep JSON": (lambda: "[" * 5000 + "]" * 5000, "holds JSON"),
    "deep GML": (lambda: "graph [ " + "a [ " * 5000 + "] " * 5001, "is not valid GML"),
}


@pytest.mark.parametrize("case", FILES)
def test_an_oversized_file_of_edges_is_refused(refusal, case):
    content, limit = FILES[case]
    assert limit in refusal(content(), *GRAPHCHORUS, "inspect", "x.csv")


def test_a_long_line_is_refused_in_a_node_table_and_in_a_list(refusal):
    assert WIDE in refusal(line(), *GRAPHCHORUS, "inspect", "ring.csv", "--nodes", "x.csv")
    for reader in ("read_pairs", "read_nodes"):  # These also read the files of a split.
        program = f"""
import sys, pathlib, graphchorus
from graphchorus.io.reading.lists import {reader}
try:
    {reader}(pathlib.Path(sys.argv[1]), graphchorus.read_graph(edges="ring.csv"))
except graphchorus.common.errors.InputError as error:
    sys.exit(str(error))
"""
        assert WIDE in refusal(line(), "-c", program, "x.csv")
