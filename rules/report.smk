# What people read: made in the cache, then copied to reports/<name>/.


rule summarise:
    """Compare the methods over all splits, and write the tables and the verdict."""
    input:
        inputs,
    output:
        files_of("summarise"),
    log:
        in_folder("summarise", "job.log"),
    benchmark:
        in_folder("summarise", "benchmark.tsv")
    conda:
        "../envs/graphchorus.yaml"
    threads: cores
    resources:
        mem_mb=memory,
        runtime=minutes,
        gpu=0,
    params:
        job=job,
    message:
        "{params.job.title}"
    shell:
        RUN_STAGE


rule draw_report:
    """Draw the figures, and write the page."""
    input:
        inputs,
    output:
        files_of("draw_report"),
    log:
        in_folder("draw_report", "job.log"),
    benchmark:
        in_folder("draw_report", "benchmark.tsv")
    conda:
        "../envs/graphchorus.yaml"
    threads: cores
    resources:
        mem_mb=memory,
        runtime=minutes,
        gpu=0,
    params:
        job=job,
    message:
        "{params.job.title}"
    shell:
        RUN_STAGE


rule export_embedding:
    """Write an embedding of the whole graph by node id."""
    input:
        inputs,
    output:
        table=in_folder("export_embedding", "embedding.parquet"),
    log:
        in_folder("export_embedding", "job.log"),
    benchmark:
        in_folder("export_embedding", "benchmark.tsv")
    conda:
        "../envs/graphchorus.yaml"
    threads: cores
    resources:
        mem_mb=memory,
        runtime=minutes,
        gpu=0,
    params:
        job=job,
    message:
        "{params.job.title}"
    shell:
        RUN_STAGE


rule publish_summary:
    """Put this study's tables and figures in its report folder."""
    input:
        paths(PLAN.summary.job),
    output:
        [captioned(file) for file in published(PLAN.summary)],
    log:
        f"{PLAN.summary.job.folder}/job.log",
    benchmark:
        f"{PLAN.summary.job.folder}/benchmark.tsv"
    localrule: True
    conda:
        "../envs/graphchorus.yaml"
    threads: 1
    resources:
        mem_mb=200,
        runtime=5,
        gpu=0,
    params:
        job=job_of(PLAN.summary),
    message:
        "{params.job.title}"
    shell:
        RUN_STAGE


rule publish_embeddings:
    """Put this study's embeddings in its report folder."""
    input:
        paths(PLAN.embeddings.job),
    output:
        published(PLAN.embeddings),
    log:
        f"{PLAN.embeddings.job.folder}/job.log",
    benchmark:
        f"{PLAN.embeddings.job.folder}/benchmark.tsv"
    localrule: True
    conda:
        "../envs/graphchorus.yaml"
    threads: 1
    resources:
        mem_mb=200,
        runtime=5,
        gpu=0,
    params:
        job=job_of(PLAN.embeddings),
    message:
        "{params.job.title}"
    shell:
        RUN_STAGE


rule publish_predictions:
    """Put this study's predictions in its report folder."""
    input:
        paths(PLAN.predictions.job),
    output:
        published(PLAN.predictions),
    log:
        f"{PLAN.predictions.job.folder}/job.log",
    benchmark:
        f"{PLAN.predictions.job.folder}/benchmark.tsv"
    localrule: True
    conda:
        "../envs/graphchorus.yaml"
    threads: 1
    resources:
        mem_mb=200,
        runtime=5,
        gpu=0,
    params:
        job=job_of(PLAN.predictions),
    message:
        "{params.job.title}"
    shell:
        RUN_STAGE
