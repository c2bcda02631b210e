# The rule from which all stages derive. A job's output is the checksums that it writes last.


envvars:
    RUN,


wildcard_constraints:
    name=r"\w+",
    key="[0-9a-f]{16}",


# The jobs on one machine take turns with its GPUs, which must not hold back a cluster.
resource_scopes:
    gpu="local",


rule step:
    """Run a job of the plan. A step that names no stage of its own runs here."""
    input:
        inputs,
    output:
        checksums=f"{FOLDER}/checksums.json",
    log:
        f"{FOLDER}/job.log",
    wildcard_constraints:
        stage="step",
    conda:
        "../envs/graphchorus.yaml"
    threads: lambda wildcards: STUDY.threads(wildcards.key)
    resources:
        **STUDY.gpu_resources(),
        mem_mb=memory,
        runtime=minutes,
        gpu=lambda wildcards: spec(wildcards).gpus,
    params:
        job=job,
    message:
        "{params.job.title}"
    shell:
        RUN_JOB


# Fit a method. Its files are declared, so that `--cache` can share them between folders.
use rule step as fit with:
    output:
        multiext(f"{FOLDER}/", "checksums.json", "result.npz", "notes.json"),
    wildcard_constraints:
        stage="fit",
