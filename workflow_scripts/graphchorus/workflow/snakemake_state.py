"""All that is read from Snakemake's `workflow` object. Nothing is ever written to it."""

from pathlib import Path
from typing import Any


class SnakemakeState:
    def __init__(self, workflow: Any) -> None:
        """Snakemake knows these while it reads the rules, and the properties only afterwards."""
        self._workflow = workflow
        self.plans = bool(workflow.is_main_process)
        """Whether this is the Snakemake that the user started, and not one on a compute node."""
        self.is_module = workflow.modifier.base_snakefile is not None
        self.root = Path(workflow.modifier.modify_path("results", "output")).parent
        """A module's `prefix`."""
        self.main_snakefile = Path(workflow.main_snakefile)
        # The config files of a workflow that uses this one as a module are not the study's.
        self.config_files = [] if self.is_module else list(workflow.overwrite_configfiles or ())
        self.dry_run = bool(workflow.output_settings.dryrun)
        self.shares_cache = workflow.workflow_settings.cache is not None
        methods = workflow.deployment_settings.deployment_method
        self.uses_conda = any(each.name == "CONDA" for each in methods)

    @property
    def executes(self) -> bool:
        """Whether it came to run jobs or to pretend to, unlike with `--lint` or `--dag`."""
        return self._workflow.executor_plugin is not None and self._workflow.dag is not None

    @property
    def local(self) -> bool:
        # In a dry run, only `--jobs` shows that the study is meant for a cluster.
        queued = self.dry_run and self._workflow.resource_settings.nodes
        return bool(self._workflow.local_exec and not queued)

    @property
    def only_touches(self) -> bool:
        return bool(self._workflow.touch)

    @property
    def slots(self) -> float:
        """The cores or, on a cluster, how many jobs may run at once."""
        settings = self._workflow.resource_settings
        return float((settings.cores if self.local else settings.nodes) or 1)

    @property
    def reruns_by_files_alone(self) -> bool:
        return [trigger.name for trigger in self._workflow.rerun_triggers] == ["MTIME"]

    @property
    def default_resources(self) -> dict[str, str]:
        """As `--default-resources` or a profile wrote them."""
        given = getattr(self._workflow.resource_settings.default_resources, "args", ())
        return {
            name: text.strip("'\"") for name, _, text in (each.partition("=") for each in given)
        }

    def limit(self, resource: str) -> int | None:
        """What `--resources` allows."""
        limits = self._workflow.global_resources
        return (
            int(getattr(limits[resource], "value", limits[resource]))
            if resource in limits
            else None
        )

    def logs_of_jobs(self, needed: bool) -> list[str]:
        """Of all the jobs behind the targets, or of those among them that this run is to do."""
        dag = self._workflow.dag
        jobs = dag.needrun_jobs(exclude_finished=False) if needed else dag.jobs
        return [str(log) for job in jobs for log in job.log]

    @property
    def condas_python(self) -> str:
        return f"{next(iter(self._workflow.dag.conda_envs.values())).address}/bin/python"
