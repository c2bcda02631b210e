# What a run says and does around its jobs (see docs/runs.md).

from graphchorus.runs.supervision import Supervisor
from graphchorus.study import devices

SUPERVISOR = Supervisor(workflow, STUDY, PLAN, LAUNCHER.standalone)
# A cluster's nodes read this file too, and so does a workflow that uses it as a module.
if workflow.is_main_process and workflow.modifier.is_main_snakefile():
    workflow.execute = SUPERVISOR.around(workflow.execute)


onstart:
    with plain_errors():
        if workflow.local_exec:
            devices.require_device(PLAN.config.device)
        SUPERVISOR.start()


onerror:
    SUPERVISOR.report_failure()
