# What people read: made in the cache, then copied to reports/<name>/.


# Compare the methods over all splits, and write the answer, the verdict and the tables.
use rule step as summarise with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="summarise",


# Draw the figures, and write the page.
use rule step as draw_report with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="draw_report",


# Write an embedding of the whole graph by node id.
use rule step as export_embedding with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="export_embedding",


for step in STUDY.plan.publications if STUDY.state.plans else ():

    rule:
        name:
            step.stage
        input:
            lambda wildcards, key=step.key: STUDY.spec(key).inputs,
        output:
            [published(file) for file in step.targets],
        log:
            f"{step.folder}/job.log",
        localrule: True
        conda:
            "../envs/graphchorus.yaml"
        resources:
            mem_mb=200,
            runtime=5,
            gpu=0,
        params:
            job=lambda wildcards, output, key=step.key: JobParameter(STUDY, key),
        message:
            "{params.job.title}"
        shell:
            RUN_JOB
