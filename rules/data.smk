# From raw files to graphs, splits and the pairs to score.


rule download:
    """Fetch a built-in dataset's files and verify their checksums."""
    input:
        inputs,
    output:
        files=directory(in_folder("download", "files")),
    log:
        in_folder("download", "job.log"),
    benchmark:
        in_folder("download", "benchmark.tsv")
    localrule: True  # compute nodes often have no network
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


rule import_graph:
    """Read a dataset once; keep its network apart from its ids and labels."""
    input:
        inputs,
    output:
        network=in_folder("import_graph", "network.npz"),
        annotations=in_folder("import_graph", "annotations.npz"),
        about=in_folder("import_graph", "about.json"),
    log:
        in_folder("import_graph", "job.log"),
    benchmark:
        in_folder("import_graph", "benchmark.tsv")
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


rule split_links:
    """Hold links out. The valid view sees training edges; the test view also validation edges."""
    input:
        inputs,
    output:
        valid=in_folder("split_links", "valid_network.npz"),
        test=in_folder("split_links", "test_network.npz"),
        whole=in_folder("split_links", "whole_network.npz"),
        truth=in_folder("split_links", "truth.npz"),
        notes=in_folder("split_links", "notes.json"),
    log:
        in_folder("split_links", "job.log"),
    benchmark:
        in_folder("split_links", "benchmark.tsv")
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


rule split_labels:
    """Divide the labels into those that classifiers see and the test truth."""
    input:
        inputs,
    output:
        known=in_folder("split_labels", "known.npz"),
        truth=in_folder("split_labels", "truth.npz"),
    log:
        in_folder("split_labels", "job.log"),
    benchmark:
        in_folder("split_labels", "benchmark.tsv")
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


rule draw_pairs:
    """Shuffle held-out links among non-edges, the same for every method."""
    input:
        inputs,
    output:
        pairs=in_folder("draw_pairs", "pairs.npz"),
        answers=in_folder("draw_pairs", "answers.npz"),
    log:
        in_folder("draw_pairs", "job.log"),
    benchmark:
        in_folder("draw_pairs", "benchmark.tsv")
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


rule read_list:
    """Read the pairs or the nodes that the user asks about."""
    input:
        inputs,
    output:
        listed=in_folder("read_list", "list.npz"),
    log:
        in_folder("read_list", "job.log"),
    benchmark:
        in_folder("read_list", "benchmark.tsv")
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
