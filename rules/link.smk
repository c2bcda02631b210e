# Scores for pairs. Fitting is apart from scoring, so a new metric retrains nothing.


rule fit_link_model:
    """Fit one link predictor on one visible network."""
    input:
        inputs,
    output:
        result=in_folder("fit_link_model", "result.npz"),
        notes=in_folder("fit_link_model", "notes.json"),
    log:
        in_folder("fit_link_model", "job.log"),
    benchmark:
        in_folder("fit_link_model", "benchmark.tsv")
    conda:
        "../envs/learn.yaml"
    threads: 1
    resources:
        mem_mb=memory,
        runtime=minutes,
        gpu=gpus,
    params:
        job=job,
    message:
        "{params.job.title}"
    shell:
        RUN_STAGE


rule score_pairs:
    """Score one set of pairs, without knowing which are links."""
    input:
        inputs,
    output:
        scores=in_folder("score_pairs", "scores.npz"),
    log:
        in_folder("score_pairs", "job.log"),
    benchmark:
        in_folder("score_pairs", "benchmark.tsv")
    conda:
        "../envs/learn.yaml"
    threads: 1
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
