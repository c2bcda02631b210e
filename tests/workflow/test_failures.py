"""A failure gets a short message with its cause and remedy, and leaves nothing half written."""

import re
import socket

import pytest

USAIR = {
    "predict": False,
    "datasets": {"usair": {"builtin": "usair"}},
    "experiments": {
        "links": {"task": "links", "methods": ["resource_allocation"], "metrics": "auc", "seeds": 1}
    },
}


def assert_plain_failure(run, folder, *mentions):
    assert run.status != 0
    assert "Traceback" not in run.output
    last_error = re.split("^Error", run.output, flags=re.M)[-1]
    assert all(mention in last_error for mention in mentions), run.output
    # A report's empty sections depend on nothing, so their stamps may already be published.
    left = [path for path in folder.path.glob("re[sp]*/**/*") if path.is_file()]
    left = [path for path in left if not re.search(r"publish_|/\.\w+-[0-9a-f]{16}$", str(path))]
    assert {path.name for path in left} <= {"job.log"}


def test_a_bad_config_stops_the_run_before_any_job(folder):
    run = folder.run(USAIR | {"methods": {"node2vec": {"windw": 3}}}, check=False)
    assert_plain_failure(run, folder, "methods.node2vec", "'windw'", "Did you mean 'window'?")
    assert len(run.output.splitlines()) <= 3


def test_a_missing_file_is_named_with_its_setting(folder):
    run = folder.run({"datasets": {"mine": {"edges": "absent.csv"}}}, check=False)
    assert_plain_failure(run, folder, "datasets.mine.edges", "absent.csv", "Check the path")


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        (None, "No such file"),
        ("datasets: [", "not valid YAML"),
        ("", "should hold settings"),
        ("name: a\nname: b", "line 2 repeats the key 'name'"),
    ],
)
def test_the_command_explains_an_unreadable_config(folder, text, mention):
    if text is not None:
        (folder.path / "my.yaml").write_text(text)
    assert_plain_failure(folder.command("run", "my.yaml", check=False), folder, "my.yaml", mention)


def test_a_wrong_checksum_is_refused(folder):
    (folder.path / "mirror/seal").mkdir(parents=True)
    (folder.path / "mirror/seal/USAir.mat").write_text("not the airports")
    folder.environment["GRAPHCHORUS_MIRROR"] = "mirror"
    run = folder.run(USAIR, check=False)
    assert_plain_failure(run, folder, "USAir.mat", "checksum", "GRAPHCHORUS_MIRROR")


def test_an_unreachable_server_is_explained(folder):
    # A port of our own that is bound but not listening refuses every connection.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        folder.environment["GRAPHCHORUS_MIRROR"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
        run = folder.run(USAIR, check=False)
    assert_plain_failure(run, folder, "USAir.mat", "network", "GRAPHCHORUS_MIRROR")


def test_a_download_runs_from_the_mirror(folder, mirror):
    assert ("download", "usair") in folder.run(USAIR).jobs
    assert folder.metrics()["value"].min() > 0.9
