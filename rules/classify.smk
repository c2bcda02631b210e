# Classes for nodes and for edges.


rule classify_nodes:
    """Score every node's classes with one method on one split."""
    input:
        inputs,
    output:
        result=in_folder("classify_nodes", "result.npz"),
        notes=in_folder("classify_nodes", "notes.json"),
    log:
        in_folder("classify_nodes", "job.log"),
    benchmark:
        in_folder("classify_nodes", "benchmark.tsv")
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


rule classify_edges:
    """Score every edge's classes from one embedding on one split."""
    input:
        inputs,
    output:
        result=in_folder("classify_edges", "result.npz"),
        notes=in_folder("classify_edges", "notes.json"),
    log:
        in_folder("classify_edges", "job.log"),
    benchmark:
        in_folder("classify_edges", "benchmark.tsv")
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
