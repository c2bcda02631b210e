# Answers by name. Every method's refit is planned, and only the winner's runs.


rule propose_candidates:
    """Pick the unlinked pairs worth scoring, a bounded number for each node."""
    input:
        inputs,
    output:
        result=in_folder("propose_candidates", "result.npz"),
        notes=in_folder("propose_candidates", "notes.json"),
    log:
        in_folder("propose_candidates", "job.log"),
    benchmark:
        in_folder("propose_candidates", "benchmark.tsv")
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


checkpoint choose_method:
    """Pick the method that will predict, on validation data."""
    input:
        inputs,
    output:
        choice=in_folder("choose_method", "choice.json"),
    log:
        in_folder("choose_method", "job.log"),
    benchmark:
        in_folder("choose_method", "benchmark.tsv")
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


rule predict_links:
    """List the likeliest missing links, with their evidence and a backtest."""
    input:
        inputs_of_winner,
    output:
        tables_of("predict_links"),
    log:
        in_folder("predict_links", "job.log"),
    benchmark:
        in_folder("predict_links", "benchmark.tsv")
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


rule score_listed_pairs:
    """Write the user's own pairs with the winner's scores."""
    input:
        inputs_of_winner,
    output:
        tables_of("score_listed_pairs"),
    log:
        in_folder("score_listed_pairs", "job.log"),
    benchmark:
        in_folder("score_listed_pairs", "benchmark.tsv")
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


rule predict_labels:
    """Give every node a label and a calibrated confidence."""
    input:
        inputs_of_winner,
    output:
        tables_of("predict_labels"),
    log:
        in_folder("predict_labels", "job.log"),
    benchmark:
        in_folder("predict_labels", "benchmark.tsv")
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
