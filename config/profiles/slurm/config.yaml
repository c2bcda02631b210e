# graphchorus run my.yaml --profile slurm
# Every job brings its own threads, memory, time and GPUs (see docs/cluster.md).
executor: slurm
jobs: 100
max-threads: 8
scheduler: greedy
latency-wait: 60
slurm-init-seconds-before-status-checks: 10
# Memory and time grow with each attempt.
retries: 1
resources:
  # Small jobs that are expected to take less than this run on the login node; 0 submits them.
  login_seconds: 5
# default-resources:
#   slurm_account: my_account
#   slurm_partition: my_partition
