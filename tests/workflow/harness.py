"""Running the real workflow in a folder of its own."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir, suppress
from dataclasses import dataclass
from pathlib import Path

import yaml
from numba.core.caching import UserProvidedCacheLocator

from graphchorus.kernels import jit
from graphchorus.report.comparison import read_metrics
from graphchorus.workflow.plan import Plan
from tests.workflow import warm

CHECKOUT = Path(__file__).parents[2]
RULES = {
    *re.findall(
        r'stage="(\w+)"', "".join(path.read_text() for path in CHECKOUT.glob("rules/*.smk"))
    ),
    *(f"publish_{section}" for section in ("summary", "embeddings", "predictions")),
}
LEARNING_RULES = {
    "embed_nodes",
    "concatenate_embeddings",
    "stack_embeddings",
    "classify_nodes",
    "fit_link_model",
}


@dataclass
class Run:
    status: int
    output: str
    jobs: list[tuple[str, str]]
    """The rule and the name of each step that ran, or whose job was tried."""

    @property
    def rules(self):
        return {rule for rule, _ in self.jobs}

    @property
    def learners(self):
        return {name for rule, name in self.jobs if rule in LEARNING_RULES}


def _share_compiled(kernels, cache):
    """numba files code under its source's folder, so a copy would compile every kernel again.

    An edit to the copy's kernels gives them another cache, as it does for a user.
    """
    subfolder, usual = UserProvidedCacheLocator.get_suitable_cache_subpath, Path(jit._CACHE_FOLDER)
    (compiled := usual / subfolder(jit.__file__)).mkdir(parents=True, exist_ok=True)
    (cache / usual.name).mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        (cache / usual.name / subfolder(kernels / "jit.py")).symlink_to(compiled)


class Folder:
    def __init__(self, path, may_start_warm=True):
        self.path, self.may_start_warm = path, may_start_warm
        self.environment = dict(os.environ)
        path.mkdir(exist_ok=True)

    def own_the_code(self):
        """Run from a copy of the package, which a test may edit."""
        self.package = self.path / "code" / "graphchorus"
        shutil.copytree(CHECKOUT / "workflow_scripts" / "graphchorus", self.package)
        self.prefer(self.package.parent)
        return self

    def prefer(self, packages):
        """Import from there first. The rest of the path may hold another release of Snakemake."""
        paths = [str(packages), self.environment.get("PYTHONPATH", "")]
        self.environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        self.may_start_warm = False
        if (kernels := packages / "graphchorus/kernels").exists():
            self.environment["NUMBA_CACHE_DIR"] = str(cache := packages / "compiled")
            _share_compiled(kernels, cache)

    def edit(self, file, old, new):
        source = (self.package / file).read_text()
        assert old in source
        (self.package / file).write_text(source.replace(old, new, 1))

    def copy(self, path):
        shutil.copytree(self.path, path, dirs_exist_ok=True)
        return Folder(path)

    def run(self, study, *options, cores=1, check=True):
        """`snakemake --configfile study.yaml`, or the default study if `study` is None."""
        if study is not None:
            (self.path / "study.yaml").write_text(yaml.safe_dump(study, sort_keys=False))
            options = (*options, "--configfile", "study.yaml")
        snakemake = [sys.executable, "-m", "snakemake", "-s", CHECKOUT / "Snakefile"]
        return self.execute(*snakemake, f"--cores={cores}", *options, check=check)

    def command(self, *arguments, check=True):
        return self.execute(sys.executable, "-m", "graphchorus", *arguments, check=check)

    def execute(self, *command, check=True, **options):
        before = self._logs()
        options |= {"cwd": self.path, "env": self.environment}
        if self.may_start_warm and warm.can_start(command):
            done = warm.run(command, **options)
        else:
            streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            done = subprocess.run(command, text=True, **streams, **options)
        assert not (check and done.returncode), done.stdout[-4000:]
        folders = sorted({log.parent for log, _ in self._logs() - before})
        jobs = [(folder.parent.name, folder.name.rpartition("-")[0]) for folder in folders]
        return Run(done.returncode, done.stdout, jobs)

    def plan(self, study):
        with chdir(self.path):
            return Plan({"name": "study"} | study)

    def report(self, name="study"):
        """Every file of a report, by its place there."""
        folder = self.path / "reports" / name
        files = (path for path in folder.rglob("*") if path.is_file())
        return {str(path.relative_to(folder)): path.read_bytes() for path in files}

    def metrics(self, name="study"):
        return read_metrics(self.path / "reports" / name / "metrics.csv")

    def _logs(self):
        files = (self.path.glob(f"results/*/*/{file}") for file in ("job.log", "usage.json"))
        return {(file, file.stat().st_mtime_ns) for each in files for file in each}
