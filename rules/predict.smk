# Scores, and answers by name. Every method's refit is planned, and only the winner's runs.


# Measure every method of an experiment on one split.
use rule step as evaluate with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="evaluate",


# Join what the retrievers propose: a bounded number of unlinked pairs for each node.
use rule fit as propose_candidates with:
    wildcard_constraints:
        stage="propose_candidates",
    cache: CACHED


checkpoint choose_method:
    """Pick the method that will predict, on validation data."""
    input:
        inputs,
    output:
        checksums=f"{FOLDER}/checksums.json",
    log:
        f"{FOLDER}/job.log",
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="choose_method",
    conda:
        "../envs/graphchorus.yaml"
    resources:
        mem_mb=memory,
        runtime=minutes,
        gpu=0,
    params:
        job=job,
    message:
        "{params.job.title}"
    shell:
        RUN_JOB


# List the likeliest missing links, with their evidence and a backtest.
use rule step as predict_links with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="predict_links",


# Write the user's own pairs with the winner's scores.
use rule step as score_listed_pairs with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="score_listed_pairs",


# Gather the winner's final fits into one file that can be asked again.
use rule step as save_model with:
    wildcard_constraints:
        stage="save_model",


# Give every node a label and a calibrated confidence.
use rule step as predict_labels with:
    benchmark:
        BENCHMARK
    wildcard_constraints:
        stage="predict_labels",
