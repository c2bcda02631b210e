import sys
from pathlib import Path
from threading import Timer

import pytest
import yaml

from graphchorus.cli import JOB_RATE, become_snakemake, main
from graphchorus.io.sources import OwnSource
from graphchorus.methods.discovery import method_modules


@pytest.fixture(autouse=True)
def launched(tmp_path, monkeypatch):
    """The Snakemake commands that this process would have run."""
    commands = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("graphchorus.cli.become_snakemake", commands.append)
    Path("links.csv").write_text("source,target\na,b\nb,c\nc,d\n")
    Path("people.csv").write_text("id,team\na,x\nb,y\n")
    return commands


def test_an_edge_file_gets_a_config_and_other_options_go_to_snakemake(launched):
    main(["run", "links.csv", "--nodes", "people.csv", "--label", "team", "--cores", "1", "-n"])
    entry = yaml.safe_load(Path("links.yaml").read_text())["datasets"]["links"]
    assert entry == {"edges": "links.csv", "nodes": "people.csv", "label": "team"}
    assert "links.yaml" in launched[0]
    assert launched[0][-3:] == ["--cores", "1", "-n"]


def test_an_edited_config_is_never_overwritten(launched):
    Path("links.yaml").write_text("mine")
    main(["run", "links.csv"])
    main(["run", "links.csv"])
    assert Path("links.yaml").read_text() == "mine"
    assert sorted(path.name for path in Path().glob("*.yaml")) == ["links-2.yaml", "links.yaml"]


def test_without_a_study_the_value_of_an_option_is_not_taken_for_one(launched):
    main(["run", "--cores", "2"])
    assert "--configfile" not in launched[0]
    with pytest.raises(SystemExit, match="Put the study first"):
        main(["run", "-n", "links.csv"])


def test_methods_lists_every_method_with_its_parameters(capsys):
    main(["methods"])
    listing = capsys.readouterr().out
    assert all(f"## {name}\n" in listing for name in method_modules())
    assert "`window: 10`" in listing


def test_false_is_a_refusal_where_a_key_takes_one_and_text_elsewhere():
    main(["run", "links.csv", "--weight", "false", "--comments", "false", "--missing", "false"])
    source = OwnSource.parse(yaml.safe_load(Path("links.yaml").read_text())["datasets"]["links"])
    assert (source.weight, source.comments, source.missing) == (False, False, ("false",))


def test_the_slurm_profile_is_found_by_name_and_is_not_held_to_this_machines_cores(launched):
    main(["run"])
    main(["run", "--profile", "slurm"])
    assert Path(launched[1][-1], "config.yaml").is_file()
    assert ["--cores=all" in command for command in launched] == [True, False]
    assert [JOB_RATE in command for command in launched] == [True, False]


def test_the_command_ends_as_snakemake_does_and_waits_for_none_of_its_timers(monkeypatch):
    timer = Timer(600, print)
    timer.daemon = True

    def snakemake(name, run_name):
        timer.start()
        sys.exit(sys.argv[1])

    monkeypatch.setattr("runpy.run_module", snakemake)
    monkeypatch.setattr("gc.set_threshold", lambda count: None)
    monkeypatch.setattr("sys.argv", [])
    with pytest.raises(SystemExit, match="--asked"):
        become_snakemake(["snakemake", "--asked"])
    assert timer.finished.is_set()


def test_a_refusal_prints_the_option_as_it_is_typed(capsys):
    Path("pairs.csv").write_text("from,to,label\na,b,1\nb,c,0\n")
    with pytest.raises(SystemExit, match="`--is-link label`"):
        main(["inspect", "pairs.csv"])
    main(["inspect", "pairs.csv", "--is-link", "label"])
    assert "`--directed` keeps it" in capsys.readouterr().out


def test_the_options_of_a_study_go_into_its_config(tmp_path):
    (tmp_path / "a.csv").write_text("source,target\na,b\n")
    options = ["run", "a.csv", "--task", "links", "--per-node", "2", "--study-name", "mine"]
    for top in (5, 7):
        main([*options, "--effort", "thorough", "--top", str(top)])
        assert yaml.safe_load((tmp_path / "mine.yaml").read_text()) == {
            "name": "mine",
            "effort": "thorough",
            "datasets": {"a": {"edges": "a.csv"}},
            "experiments": {"links": {"task": "links"}},
            "predict": {"top": top, "per_node": 2},
        }
    (tmp_path / "mine.yaml").write_text(
        edited := "# Mine.\n" + (tmp_path / "mine.yaml").read_text()
    )
    with pytest.raises(SystemExit, match="holds other settings"):
        main(options)
    assert (tmp_path / "mine.yaml").read_text() == edited
    with pytest.raises(SystemExit, match="go after an edge file"):
        main(["run", "mine.yaml", "--top", "3"])
    with pytest.raises(SystemExit, match="cannot be a name"):
        main(["run", "a.csv", "--study-name", "../elsewhere"])


def test_the_examples_can_be_written_again_but_replace_no_file_of_the_users(capsys):
    main(["examples"])
    written = {path.name: path.read_bytes() for path in Path("examples").iterdir()}
    assert {*capsys.readouterr().out.split()[3:]} == {*written}
    main(["examples"])
    assert written == {path.name: path.read_bytes() for path in Path("examples").iterdir()}
    with pytest.raises(SystemExit, match=r"people\.csv exists"):
        main(["examples", "."])
    assert {path.name for path in Path().glob("*.csv")} == {"links.csv", "people.csv"}
    assert Path("people.csv").read_text() == "id,team\na,x\nb,y\n"
