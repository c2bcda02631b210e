# graphchorus: train, combine and compare graph learners on the same leak-free splits.
#
# snakemake --cores all                       the default study
# snakemake --cores all --configfile my.yaml  your own (see config/README.md)


include: "rules/common.smk"
include: "rules/handlers.smk"
include: "rules/data.smk"
include: "rules/embed.smk"
include: "rules/classify.smk"
include: "rules/link.smk"
include: "rules/ensemble.smk"
include: "rules/evaluate.smk"
include: "rules/predict.smk"
include: "rules/report.smk"
include: "rules/papers.smk"
include: "rules/scheduling.smk"


rule all:
    default_target: True
    input:
        PLAN.summary.files,
        PLAN.embeddings.files,
        PLAN.predictions.files,


rule summary:
    input:
        PLAN.summary.files,


rule embeddings:
    input:
        PLAN.embeddings.files,


rule predictions:
    input:
        PLAN.predictions.files,
