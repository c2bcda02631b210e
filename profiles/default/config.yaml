# Snakemake reads this profile by itself. Its keys override those of a `--profile`, so it holds
# only what suits every machine and cluster.
scheduler: greedy
keep-going: true
logger: graphchorus
# A result's path covers all that it depends on, so a new rule text must not cost a rerun.
rerun-triggers: mtime
# A step's checksums are written last, so a job that outlived a killed run still counts.
ignore-incomplete: true
# A run holds locks of its own, which end with it however it ends.
nolock: true
