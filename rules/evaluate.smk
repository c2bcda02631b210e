# The only rule that compares scores with the test truth.


rule evaluate:
    """Measure every method of an experiment on one split."""
    input:
        inputs,
    output:
        metrics=in_folder("evaluate", "metrics.json"),
    log:
        in_folder("evaluate", "job.log"),
    benchmark:
        in_folder("evaluate", "benchmark.tsv")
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
