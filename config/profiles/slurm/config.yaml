# snakemake --profile config/profiles/slurm --configfile my.yaml
# Every rule declares its own threads, memory, time and GPUs. Add your site's names below.
executor: slurm
jobs: 100
scheduler: greedy
latency-wait: 60
keep-going: true
rerun-incomplete: true
# Memory and time grow with each attempt.
retries: 1
# default-resources:
#   slurm_account: my_account
#   slurm_partition: my_partition
