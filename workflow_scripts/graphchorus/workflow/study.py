"""The study as the rules see it: its targets, and each job's inputs, resources and command."""

import atexit
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from functools import cache, cached_property
from itertools import count
from math import ceil
from pathlib import Path
from typing import Any

from graphchorus.common import locks
from graphchorus.common.errors import InputError
from graphchorus.steps.encoding import encode
from graphchorus.steps.fitting import MethodStep
from graphchorus.steps.keys import sources, use_versions_of
from graphchorus.steps.running import Runner, winner_of
from graphchorus.steps.step import Step
from graphchorus.steps.stores import FolderStore
from graphchorus.workflow import devices
from graphchorus.workflow.jobs import CLUSTER_SECONDS, LOCAL_SECONDS, Job, Jobs, read_by
from graphchorus.workflow.launcher import Launcher
from graphchorus.workflow.loading import origin_of, study_values
from graphchorus.workflow.memory import machine_mb
from graphchorus.workflow.packaged import workflow_folder
from graphchorus.workflow.plan import Plan
from graphchorus.workflow.publish import Publish
from graphchorus.workflow.repair import repair
from graphchorus.workflow.run_lock import alive
from graphchorus.workflow.saved_plan import JobSpec, load_job, save_plan
from graphchorus.workflow.snakemake_state import SnakemakeState

RUN = "GRAPHCHORUS_RUN"
"""The environment variable by which a compute node finds its run's saved plan."""
_STUDIES = count()
_UNTIL_EXIT = ExitStack()
atexit.register(_UNTIL_EXIT.close)


class Study:
    def __init__(self, state: SnakemakeState, config: Mapping[str, Any]) -> None:
        """Plan, and refuse or repair what can be before any job. A compute node does neither."""
        self.state, self._config, self.launcher = state, config, Launcher(state)
        self.store = FolderStore(state.root, trusting=True)
        self._damaged: list[Step] = []
        if state.uses_conda:
            use_versions_of(workflow_folder() / "envs" / "graphchorus.yaml")
        if state.plans:
            self.sign = _sign_of_life(tidies=not state.dry_run and not state.is_module)
            os.environ[RUN] = self.sign.stem
            name = study_values(config, state.config_files).get("name")
            # A study that has a report may well have nothing to do.
            if not os.path.exists(f"{state.root}/reports/{name}"):  # noqa: PTH110, for any name
                self.launcher.warm_up()
            self._check()
        self._saved_plan = locks.FOLDER / f"{os.environ.get(RUN)}.{next(_STUDIES)}.zip"

    @cached_property
    def plan(self) -> Plan:
        state, config = self.state, self._config
        origin = origin_of(
            config, [state.main_snakefile] if state.is_module else state.config_files
        )
        values = study_values(config, state.config_files)
        if not state.local:
            values = {"shards": "auto", **values}
        return Plan(values, Runner(FolderStore(state.root)), origin)

    @cached_property
    def jobs(self) -> Jobs:
        state, plan = self.state, self.plan
        # Snakemake would see a shared job's inputs change, and its cache holds only declared files.
        if not state.reruns_by_files_alone or state.shares_cache:
            return Jobs.one_a_step(plan.steps)
        due = [
            p for p in plan.publications if not all((state.root / t).exists() for t in p.targets)
        ]
        seconds = LOCAL_SECONDS if state.local else CLUSTER_SECONDS
        return Jobs.shared(plan.steps, due, self.store, seconds, self.device_for)

    def publication(self, section: str) -> Publish:
        return next(each for each in self.plan.publications if each.name == section)

    def targets(self, section: str) -> list[str]:
        """Its stamp, then its files. A compute node publishes nothing, and so knows none."""
        return self.publication(section).targets if self.state.plans else []

    def repairs(self) -> list[str]:
        return [self.jobs[step.key].output for step in self._damaged]

    def spec(self, key: str) -> JobSpec:
        if key not in self._specs:
            if self.state.plans and key not in self.jobs:
                raise InputError("The study has no such job. Did its config, data or code change?")
            known = self._spec_of(self.jobs[key], self.jobs) if self.state.plans else None
            self._specs[key] = known or load_job(self._saved_plan, key)[0]
        return self._specs[key]

    def threads(self, key: str) -> int:
        """Unless `--resources` counts memory, a job takes the same share of the cores as of it."""
        cost, state = self.spec(key).cost, self.state
        if not state.plans or not state.local or state.limit("mem_mb") is not None:
            return cost.threads
        return max(cost.threads, ceil(state.slots * min(cost.requested_mb / machine_mb(), 1)))

    def gpu_resources(self) -> dict[str, Callable[[Any], str | None]]:
        """The default resources `gpu_model` and `gpu_partition`, for the jobs with a GPU alone."""
        given = self.state.default_resources
        choices: dict[str, tuple[str | None, str]] = {}
        if "gpu_model" in given:
            choices["gpu_model"] = (None, given["gpu_model"])
        if "gpu_partition" in given:
            choices["slurm_partition"] = (given.get("slurm_partition"), given["gpu_partition"])

        def by_job(without: str | None, with_one: str) -> Callable[[Any], str | None]:
            return lambda wildcards: with_one if self.spec(wildcards.key).gpus else without

        return {name: by_job(*own) for name, own in choices.items()}

    def command(self, key: str) -> str:
        if self.state.plans and not self.state.dry_run:
            self.save()
        return self.launcher.command(self._saved_plan, self.spec(key))

    def command_for(self, step: Step) -> str:
        """A whole command, to run a step that the rules do not know of."""
        spec = self._spec_of(job := Job([step]), None)
        self._save(path := self._saved_plan.with_suffix(".step.zip"), [(spec, job)])
        python = self.state.condas_python if self.state.uses_conda else "python"
        return f"{self.launcher.command(path, spec, python)} {spec.gpus * self.state.local} 1"

    def save(self) -> None:
        if not self._saved_plan.exists():
            jobs = self.jobs.of(self.plan.steps.values()).values()
            self._save(self._saved_plan, [(self.spec(job.key), job) for job in jobs])

    def device_for(self, step: Step) -> str:
        # A login node says nothing of a cluster's GPUs, and conda's torch is for CPUs.
        device = self.plan.config.device
        knows_gpus = self.state.local and not self.state.uses_conda
        return devices.device_for(step, device if knows_gpus or device == "cuda" else "cpu")

    def _check(self) -> None:
        plan, state = self.plan, self.state
        if plan.config.device == "cuda" and state.uses_conda:
            raise InputError(
                "device: got 'cuda', but the conda environment has torch for CPUs only. "
                "Set it to auto or cpu, or leave out `--sdm conda`."
            )
        for publication in plan.publications:
            publication.check(state.root)
        self._damaged = repair(plan, state.dry_run)
        # One step for each of the user's lists and splits runs now, so a typo costs no training.
        others = (step for step in plan.steps.values() if not isinstance(step, MethodStep))
        readers = {str(step.files): step for step in others if step.files}
        if not state.dry_run:
            plan.runner.run(*readers.values())

    def _spec_of(self, job: Job, jobs: Jobs | None) -> JobSpec:
        known = (job.key, job.title, job.cost, int(self.device_for(job.last) == "cuda"))
        if jobs is None:
            return JobSpec(*known, [])
        inputs, chosen = read_by(job, jobs, self.store), job.last.alternatives
        if not chosen or winner_of(job.last, self.store):
            return JobSpec(*known, inputs)
        choice = chosen.choice.step
        options = {
            name: [each.output for each in jobs.of(artifact.step for artifact in option).values()]
            for name, option in chosen.options.items()
        }
        wildcards = {"stage": choice.stage, "name": choice.name, "key": choice.key}
        return JobSpec(*known, inputs, wildcards, options)

    def _save(self, path: Path, jobs: Iterable[tuple[JobSpec, Job]]) -> None:
        def work(spec: JobSpec, job: Job) -> dict[str, Any]:
            return {
                "root": str(self.state.root),
                "stage": job.last.stage,
                "steps": list(map(encode, job.steps)),
                "sources": sources(*sorted({m for step in job.steps for m in step.modules})),
                "local_gpus": devices.local_gpus() if spec.gpus and self.state.local else (),
                "waits": self.state.limit("gpu") is None,
            }

        _UNTIL_EXIT.callback(path.unlink, missing_ok=True)
        save_plan(path, ((spec, work(spec, job)) for spec, job in jobs))

    @cached_property
    def _specs(self) -> dict[str, JobSpec]:
        return {}


class JobParameter(dict[str, str]):
    """A job as a rule's parameter. All that Snakemake's `--cache` hashes of it is its key."""

    def __init__(self, study: Study, key: str) -> None:
        super().__init__(key=key)
        self.title, self._study = study.spec(key).title, study

    @property
    def command(self) -> str:
        return self._study.command(self["key"])


@cache
def _sign_of_life(tidies: bool) -> Path:
    return _UNTIL_EXIT.enter_context(alive(tidies))
