"""A study replaces its own report, and nothing else."""

import json
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
import yaml

from graphchorus.common.errors import InputError
from graphchorus.common.files import save_text
from graphchorus.workflow.loading import config_for_files
from tests.workflow.direct import planned, run_directly
from tests.workflow.harness import Folder

REPORT = Path("reports/links")
EXPERIMENT = {"task": "links", "methods": ["jaccard"], "metrics": ["auc"], "seeds": 1}


def study(edges="a/links.csv", **keys):
    datasets = {"links": {"edges": edges}}
    return {"name": "links", "datasets": datasets, "experiments": {"e": EXPERIMENT}} | keys


def contents(folder=REPORT):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("finished")):
        for name, step in (("a", 2), ("b", 3)):
            rows = [f"n{k},n{(k + gap) % 30}\n" for k in range(30) for gap in (1, step)]
            save_text(Path(name, "links.csv"), "source,target\n" + "".join(rows))
        save_text(Path("first.yaml"), yaml.safe_dump(study()))
        run_directly(planned(study(), origin=("first.yaml",)))
    return folder


@pytest.fixture(autouse=True)
def _start_from_a_report(finished, tmp_path):
    shutil.copytree(finished, tmp_path, dirs_exist_ok=True)


def check_before_jobs(plan):
    for publication in plan.publications:
        publication.check(Path())


def rewrite_stamps(change):
    for path in REPORT.glob(".*"):
        path.write_text(json.dumps(change(json.loads(path.read_text()))))


@pytest.mark.parametrize("act", [check_before_jobs, run_directly])
@pytest.mark.parametrize(
    ("edges", "origin"), [("a", "second.yaml"), ("b", "second.yaml"), ("b", "")]
)
def test_another_study_of_the_same_name_is_refused(act, edges, origin):
    before = contents()
    with pytest.raises(InputError, match=r"another study \(first.yaml\).*`name`"):
        act(planned(study(f"{edges}/links.csv"), origin=tuple(origin.split())))
    assert contents() == before


def test_an_edited_study_replaces_its_own_report_even_with_other_data():
    before = contents()
    run_directly(planned(study("b/links.csv", predict=False), origin=("first.yaml",)))
    assert contents()[REPORT / "metrics.csv"] != before[REPORT / "metrics.csv"]
    assert not [*REPORT.rglob("predicted*"), *REPORT.rglob("*.changed-*")]


def test_a_renamed_config_keeps_its_report_but_other_data_does_not_inherit_it():
    Path("first.yaml").unlink()
    check_before_jobs(planned(study(), origin=("renamed.yaml",)))
    with pytest.raises(InputError, match="another study"):
        check_before_jobs(planned(study("b/links.csv"), origin=("renamed.yaml",)))
    assert config_for_files({"edges": "b/links.csv"}) == Path("links-2.yaml")
    assert config_for_files({"edges": "a/links.csv"}) == Path("links.yaml")


@pytest.mark.parametrize("options", [(), ("--no-hooks", "--forceall")])
def test_a_first_run_leaves_a_users_own_file_as_it_is(tmp_path, options):
    shutil.rmtree(REPORT)
    save_text(REPORT / "summary.md", "my thesis")
    run = Folder(tmp_path).run(study(), *options, check=False)
    assert run.status == 1
    assert f"{REPORT}/summary.md is not known to be graphchorus's" in run.output
    assert run.rules <= {"import_graph"}
    assert contents() == {REPORT / "summary.md": b"my thesis"}


@pytest.mark.parametrize("file", ["../../thesis.txt", "{cwd}/thesis.txt", "out/thesis.txt"])
@pytest.mark.parametrize("owned", [True, False])
def test_a_stamp_cannot_reach_outside_its_folder(file, owned):
    shutil.copy(REPORT / "summary.md", "thesis.txt")
    (REPORT / "out").symlink_to(Path.cwd())
    file, thesis = file.format(cwd=Path.cwd()), Path("thesis.txt").read_bytes()

    def claim(stamp):
        digests = stamp["digests"] | {file: stamp["digests"].get("summary.md", "")}
        owner = stamp["owner"] if owned else None
        return stamp | {"files": [*stamp["files"], file], "digests": digests, "owner": owner}

    rewrite_stamps(claim)
    run_directly(planned(study(predict={"top": 3}), origin=("first.yaml",)))
    assert Path("thesis.txt").read_bytes() == thesis
    assert len((REPORT / "links/predicted_links.csv").read_text().splitlines()) == 4


def test_nothing_is_written_through_a_link_that_leaves_the_folder():
    shutil.move(REPORT / "figures", "pictures")
    (REPORT / "figures").symlink_to(Path("pictures").absolute())
    with pytest.raises(InputError, match="figures is a link that leads out"):
        check_before_jobs(planned(study(), origin=("first.yaml",)))


def test_a_report_that_names_no_study_is_kept_whole():
    rewrite_stamps(lambda stamp: {key: stamp[key] for key in ("files", "artifacts")})
    before = {path: data for path, data in contents().items() if path.name[0] != "."}
    run_directly(planned(study("b/links.csv"), origin=("second.yaml",)))
    kept = {REPORT / "earlier" / path.relative_to(REPORT): data for path, data in before.items()}
    assert contents(REPORT / "earlier") == kept


def test_studies_that_share_one_of_their_configs_are_still_two_but_an_override_makes_none():
    for name in ("a.yaml", "b.yaml"):
        Path(name).touch()
    run_directly(planned(study(), origin=("first.yaml", "a.yaml")))
    with pytest.raises(InputError, match="another study"):
        check_before_jobs(planned(study("b/links.csv"), origin=("first.yaml", "b.yaml")))
    check_before_jobs(planned(study(), origin=("first.yaml",)))


def test_a_users_file_where_the_report_needs_a_folder_is_refused():
    shutil.rmtree(REPORT / "figures")
    (REPORT / "figures").write_text("mine")
    with pytest.raises(InputError, match="figures is a file"):
        check_before_jobs(planned(study(), origin=("first.yaml",)))
