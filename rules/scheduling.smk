# Where the jobs of the rules above run (see docs/cluster.md).

from graphchorus.launching import scheduling


# The jobs on one machine take turns with its GPUs, which must not hold back a cluster.
resource_scopes:
    gpu="local",


COUNTS_GPUS = "gpu" not in workflow.global_resources
if COUNTS_GPUS:
    workflow.register_resource("gpu", 1)

if workflow.is_main_process and workflow.modifier.is_main_snakefile():
    workflow.execute = scheduling.tuned(workflow, PLAN.jobs, LAUNCHER, COUNTS_GPUS)

if "login_seconds" in workflow.global_resources:
    scheduling.keep_out_of_the_queue(
        PLAN.jobs, LAUNCHER, workflow.global_resources["login_seconds"].value
    )

if workflow.enable_cache:
    scheduling.share_through_the_cache(
        workflow, [r for r in workflow.rules if r.shellcmd == RUN_STAGE and r.output.get("result")]
    )
