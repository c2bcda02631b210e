# Combining classifiers' saved scores.


rule build_feature_graph:
    """Join the nodes whose features are alike."""
    input:
        inputs,
    output:
        result=in_folder("build_feature_graph", "result.npz"),
        notes=in_folder("build_feature_graph", "notes.json"),
    log:
        in_folder("build_feature_graph", "job.log"),
    benchmark:
        in_folder("build_feature_graph", "benchmark.tsv")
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


rule vote:
    """Let the members' classes vote along the graph and the feature graph."""
    input:
        inputs,
    output:
        result=in_folder("vote", "result.npz"),
        notes=in_folder("vote", "notes.json"),
    log:
        in_folder("vote", "job.log"),
    benchmark:
        in_folder("vote", "benchmark.tsv")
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
