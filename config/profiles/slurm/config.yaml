# graphchorus run my.yaml --profile slurm
# Every job brings its own threads, memory, time and GPUs (see docs/cluster.md).
executor: slurm
jobs: 100
max-threads: 8
latency-wait: 60
slurm-init-seconds-before-status-checks: 10
# Memory and time grow with each attempt.
retries: 1
# default-resources:
#   slurm_account: my_account
#   slurm_partition: my_partition
#   gpu_partition: my_gpus
#   gpu_model: a100
