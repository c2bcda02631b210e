# graphchorus: train, combine and compare graph learners on the same leak-free splits.
#
# snakemake --cores all                       the default study
# snakemake --cores all --configfile my.yaml  your own (see docs/config.md)


include: "rules/common.smk"
include: "rules/base.smk"
include: "rules/handlers.smk"
include: "rules/data.smk"
include: "rules/methods.smk"
include: "rules/ensemble.smk"
include: "rules/predict.smk"
include: "rules/report.smk"
include: "rules/papers.smk"


rule all:
    default_target: True
    input:
        STUDY.targets("summary"),
        STUDY.targets("embeddings"),
        STUDY.targets("predictions"),
        lambda wildcards: STUDY.repairs(),


rule summary:
    input:
        STUDY.targets("summary"),


rule embeddings:
    input:
        STUDY.targets("embeddings"),


rule predictions:
    input:
        STUDY.targets("predictions"),
