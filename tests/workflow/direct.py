"""Running a plan in this process, for tests of many studies rather than of Snakemake."""

from dataclasses import replace

from graphchorus.report.steps import SUMMARY_FILES
from graphchorus.steps.running import Runner, run_step
from graphchorus.steps.stores import FolderStore
from graphchorus.workflow.plan import Plan


def planned(study, **keys):
    """Its cache is in the working directory."""
    return Plan(study, Runner(FolderStore()), **keys)


def run_directly(plan, page=True):
    """Leave the same results and report as the workflow would. Drawing the page takes longest."""
    if not page:
        tables = {file: plan.summary.contents[file] for file in SUMMARY_FILES}
        plan.publications[0] = replace(plan.summary, contents=tables)
    for step in plan.steps_to_publish():
        run_step(step, plan.runner.store)
