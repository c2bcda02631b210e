# Combining methods' saved scores.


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


rule combine_labels:
    """Weigh classifiers by their scores of the validation nodes, or pick the best trial."""
    input:
        inputs,
    output:
        result=in_folder("combine_labels", "result.npz"),
        notes=in_folder("combine_labels", "notes.json"),
    log:
        in_folder("combine_labels", "job.log"),
    benchmark:
        in_folder("combine_labels", "benchmark.tsv")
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


rule carve_validation:
    """Hide some visible links for a combiner, where the split has no validation part."""
    input:
        inputs,
    output:
        result=in_folder("carve_validation", "result.npz"),
        notes=in_folder("carve_validation", "notes.json"),
    log:
        in_folder("carve_validation", "job.log"),
    benchmark:
        in_folder("carve_validation", "benchmark.tsv")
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


rule combine_links:
    """Weigh link scorers by their scores of the validation links, or pick the best trial."""
    input:
        inputs,
    output:
        result=in_folder("combine_links", "result.npz"),
        notes=in_folder("combine_links", "notes.json"),
    log:
        in_folder("combine_links", "job.log"),
    benchmark:
        in_folder("combine_links", "benchmark.tsv")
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
