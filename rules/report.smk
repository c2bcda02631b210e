# What people read: made in the cache, then copied to reports/<name>/.


rule summarise:
    """Gather all metrics into one table, and write the summary."""
    input:
        inputs,
    output:
        metrics=in_folder("summarise", "metrics.csv"),
        curves=in_folder("summarise", "curves.csv"),
        summary=in_folder("summarise", "summary.md"),
    log:
        in_folder("summarise", "job.log"),
    benchmark:
        in_folder("summarise", "benchmark.tsv")
    conda:
        "../envs/report.yaml"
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


rule draw_figure:
    """Compare one experiment's methods."""
    input:
        inputs,
    output:
        figure=in_folder("draw_figure", "figure.png"),
    log:
        in_folder("draw_figure", "job.log"),
    benchmark:
        in_folder("draw_figure", "benchmark.tsv")
    conda:
        "../envs/report.yaml"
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
        "../envs/report.yaml"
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
        PLAN.summary.files,
    log:
        f"{PLAN.summary.job.folder}/job.log",
    benchmark:
        f"{PLAN.summary.job.folder}/benchmark.tsv"
    localrule: True
    conda:
        "../envs/report.yaml"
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
        PLAN.embeddings.files,
    log:
        f"{PLAN.embeddings.job.folder}/job.log",
    benchmark:
        f"{PLAN.embeddings.job.folder}/benchmark.tsv"
    localrule: True
    conda:
        "../envs/report.yaml"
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
        PLAN.predictions.files,
    log:
        f"{PLAN.predictions.job.folder}/job.log",
    benchmark:
        f"{PLAN.predictions.job.folder}/benchmark.tsv"
    localrule: True
    conda:
        "../envs/report.yaml"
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
