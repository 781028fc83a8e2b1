# snakemake --profile profiles/slurm stats
# Needs snakemake-executor-plugin-slurm, and a file system that the nodes share.
executor: slurm
jobs: 64
retries: 2
latency-wait: 60
rerun-incomplete: true
default-resources:
  mem_mb: 2000 * 2 ** (attempt - 1)
  runtime: 30 * 2 ** (attempt - 1)
  # slurm_account: your-account
  # slurm_partition: your-partition
