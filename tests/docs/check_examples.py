"""`make test-docs`: the manual's commands and examples work, and print what it shows."""

import os
import re
import sys
from contextlib import redirect_stdout
from inspect import signature
from io import StringIO
from pathlib import Path

import pytest

from tests.docs.manual import PAGES, all_blocks, blocks, text_of
from tests.docs.printed import missing_lines
from tests.workflow.harness import CHECKOUT, Folder
from tests.workflow.test_installing import OFFLINE, PIP, built_wheel

TUTORIAL = "docs/tutorial.md"
FOLLOWED = {
    "README.md": lambda: _listed_files_exist(Path("examples/reports/flights")),
    TUTORIAL: lambda: all(
        Path("reports/flights", file).exists()
        for file in ("index.html", "flights/predicted_links.csv", "flights/links_by_node.csv")
    ),
    "docs/missing-links.md": lambda: Path("reports/flights/flights/links_by_node.csv").exists(),
    "docs/forecasts.md": lambda model, new, again: (
        (len(model.graph.times), len(new), len(again)) == (1440, 20, 20)
    ),
    "docs/recommendations.md": lambda offers: len(offers) == 5 and offers["because_of"].all(),
    "docs/knowledge-graphs.md": lambda home, residents, scored, rules: (
        ([*home["target"]], {*residents["target"]}) == (["Lyon"], {"Lyon"})
        and scored["score"].idxmax() == 0
        and rules["relation"].nunique() == 3
    ),
    "docs/labels.md": lambda would_be: [*would_be["label"]] == ["negative"],
    "docs/rare-classes.md": lambda: Path("reports/transfers/transfers/ranked_nodes.csv").exists(),
    "docs/numbers.md": lambda: Path("reports/pay/colleagues/predicted_values.csv").exists(),
    "docs/new-nodes.md": lambda model, her_links: (
        (model.changes.new_nodes, [*her_links["source"]]) == (1, ["zoe"] * 3)
    ),
    "docs/own-methods.md": lambda results, model: (
        results.ranking["method"].nunique() == 3 and model.method == "MyMethod"
    ),
    "docs/library.md": lambda links, teams, vectors, scores, results, model: (
        (len(links), len(teams), vectors.shape, [*scores["score"]], model.method)
        == (10, 200, (200, 64), [4, 0], "chorus")
        and "Likeliest missing links" in results.answer
    ),
}
"""The pages whose studies really run, and what must hold of their variables and files."""
PLANNED = [page for page in PAGES if page not in FOLLOWED and blocks(page, "sh")]

STAND_INS = """
pip() { :; }
source() { :; }
make() { command make --directory "$CHECKOUT" --dry-run "$@"; }
python() { (cd "$CHECKOUT"; command python "$@" --help); }
"""
DRY = """
snakemake() { command snakemake "$@" --dry-run --quiet; }
graphchorus() {
  if [[ $* == *"--sdm conda"* ]] && ! command -v conda; then return; fi
  command graphchorus "$@" $([ $1 != run ] || echo --dry-run --quiet)
}
"""


def _listed_files_exist(report):
    table = text_of("README.md").partition("| File | Holds |")[2].partition("\n\n")[0]
    names = re.findall(r"`(.*?)`", " ".join(line.split("|")[1] for line in table.splitlines()[1:]))
    return len(names) > 5 and all((report / name).exists() for name in names)


def shell(folder, script):
    """Its output. Like a reader, the test stays in the folder that the script ends in."""
    programs = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    folder.environment |= {"PATH": programs, "CHECKOUT": str(CHECKOUT)}
    script = f"{STAND_INS}{script.replace('~/', './')}\npwd"
    output, _, place = folder.execute("bash", "-ec", script).output.rstrip().rpartition("\n")
    os.chdir(place)
    folder.path = Path(place)
    return output


def follow(page, folder, dry=False):
    """Do all that its blocks say, in order. Returns the variables of its Python examples."""
    variables, output, start = {}, None, folder.path
    for block in all_blocks(page):
        if block.file and Path(block.file).exists():
            assert Path(block.file).read_text().startswith(block.content)
        elif block.file:
            Path(block.file).write_text(block.content)
        elif block.language == "sh":
            # The papers' studies download their graphs, and take long.
            papers = "config/papers/" in block.text
            output = shell(Folder(start) if papers else folder, DRY * (dry or papers) + block.text)
        elif block.language == "python":
            with redirect_stdout(StringIO()) as stream:
                exec(block.text, variables)
            output = stream.getvalue()
        elif block.language == "text":
            assert missing_lines(block.text, output, folder.path) == [], output
    return variables


def test_the_tutorial_gives_what_it_shows_from_an_installed_wheel(tmp_path, monkeypatch):
    builder, site = Folder(tmp_path / "build"), tmp_path / "site-packages"
    builder.execute(*PIP, "install", *OFFLINE, "--target", site, built_wheel(builder))
    folder = Folder(tmp_path / "empty")
    folder.prefer(site)
    monkeypatch.chdir(folder.path)
    where = folder.execute(sys.executable, "-c", "import graphchorus; print(graphchorus.__file__)")
    assert where.output.startswith(str(site))
    follow(TUTORIAL, folder)
    assert FOLLOWED[TUTORIAL]()


@pytest.mark.parametrize("page", [page for page in FOLLOWED if page != TUTORIAL])
def test_a_page_gives_what_it_shows(reader, page, monkeypatch):
    monkeypatch.syspath_prepend(reader.path)
    variables, check = follow(page, reader), FOLLOWED[page]
    assert check(**{name: variables[name] for name in signature(check).parameters})


@pytest.mark.parametrize("page", PLANNED)
def test_the_commands_of_a_page_are_accepted(reader, page):
    follow(page, reader, dry=True)


def test_no_python_example_escapes():
    scripts = {p for p in PAGES for b in all_blocks(p) if b.language == "python" and not b.file}
    assert scripts <= {*FOLLOWED}


def with_the_example(reader, number):
    source = blocks("docs/architecture.md", "python")[number]
    file = source.partition("\n")[0].removeprefix("# ")
    (reader.own_the_code().package / file).write_text(source)


def test_the_example_method_is_found_by_its_file_and_takes_its_parameter(reader):
    with_the_example(reader, 0)
    script = (
        "from graphchorus import read_graph, score_pairs; graph = read_graph(edges='flights.csv'); "
        "print(score_pairs(graph, [('Abilene TX', 'Adak AK')], 'degree_sum', power=2).score[0])"
    )
    assert float(reader.execute(sys.executable, "-c", script).output) == (2 + 1) ** 2


def test_the_example_task_is_found_by_its_file_and_runs_through_to_predictions(reader):
    with_the_example(reader, 1)
    study = {"effort": "quick", "datasets": {"novel": {"builtin": "lesmis"}}}
    planned = reader.run(study | {"experiments": {"cold": {"task": "cold_links"}}}, "--dry-run")
    assert re.findall(r"^ {6}(\w+) ", planned.output.partition("The plan of")[2], re.M) == [
        *("random", "resource_allocation", "katz", "chorus")
    ]
    # In the copy of the package, a chorus would compile all its kernels again.
    cold = {"task": "cold_links", "methods": ["resource_allocation"]}
    run = reader.run(study | {"experiments": {"cold": cold}})
    assert "the links of the least connected nodes held out" in run.output
    assert "novel/predicted_links.csv" in reader.report()


def test_the_example_module_plans_its_report_under_its_prefix(reader):
    (reader.path / "graphchorus").symlink_to(CHECKOUT)
    (reader.path / "outer.smk").write_text(blocks("docs/runs.md", "snakemake")[0])
    output = shell(reader, "snakemake --snakefile outer.smk --dry-run graphs_all")
    assert "graphs/reports/mine/index.html" in output
