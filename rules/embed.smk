# Vectors for nodes: from one learner, joined, and stacked.


rule embed_nodes:
    """Give every node a vector, with one learner on one visible network."""
    input:
        inputs,
    output:
        result=in_folder("embed_nodes", "result.npz"),
        notes=in_folder("embed_nodes", "notes.json"),
    log:
        in_folder("embed_nodes", "job.log"),
    benchmark:
        in_folder("embed_nodes", "benchmark.tsv")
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


rule concatenate_embeddings:
    """Join several learners' vectors side by side."""
    input:
        inputs,
    output:
        result=in_folder("concatenate_embeddings", "result.npz"),
        notes=in_folder("concatenate_embeddings", "notes.json"),
    log:
        in_folder("concatenate_embeddings", "job.log"),
    benchmark:
        in_folder("concatenate_embeddings", "benchmark.tsv")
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


rule stack_embeddings:
    """Pass the joined vectors through graph convolutions."""
    input:
        inputs,
    output:
        result=in_folder("stack_embeddings", "result.npz"),
        notes=in_folder("stack_embeddings", "notes.json"),
    log:
        in_folder("stack_embeddings", "job.log"),
    benchmark:
        in_folder("stack_embeddings", "benchmark.tsv")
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
