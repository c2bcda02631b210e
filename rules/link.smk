# Scores for pairs. Fitting is apart from scoring, so a new metric retrains nothing.


rule draw_training_pairs:
    """Draw the visible links and the non-links that models of pairs learn from."""
    input:
        inputs,
    output:
        result=in_folder("draw_training_pairs", "result.npz"),
        notes=in_folder("draw_training_pairs", "notes.json"),
    log:
        in_folder("draw_training_pairs", "job.log"),
    benchmark:
        in_folder("draw_training_pairs", "benchmark.tsv")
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


rule inject_negatives:
    """Add the training non-links as edges, so that embeddings do not give labels away."""
    input:
        inputs,
    output:
        result=in_folder("inject_negatives", "result.npz"),
        notes=in_folder("inject_negatives", "notes.json"),
    log:
        in_folder("inject_negatives", "job.log"),
    benchmark:
        in_folder("inject_negatives", "benchmark.tsv")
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


rule extract_subgraphs:
    """Extract the subgraph around each training pair, once for all the models that read it."""
    input:
        inputs,
    output:
        result=in_folder("extract_subgraphs", "result.npz"),
        notes=in_folder("extract_subgraphs", "notes.json"),
    log:
        in_folder("extract_subgraphs", "job.log"),
    benchmark:
        in_folder("extract_subgraphs", "benchmark.tsv")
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
        "../envs/graphchorus.yaml"
    threads: cores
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
