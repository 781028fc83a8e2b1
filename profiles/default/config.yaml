# Snakemake applies this on top of any other profile. On a cluster, `cores: all` would hold every job to the cores
# of the machine that submits it, so it is left out there.
__use_yte__: true
__definitions__:
  - import os, re, sys
  - command = " ".join([*sys.argv[1:], "--profile " + os.environ.get("SNAKEMAKE_PROFILE", "")])
  - on_a_cluster = re.search(r"--profile[ =]\S*slurm|(--executor[ =]| -e )(?!local|dryrun|touch)", " " + command)
?if not on_a_cluster:
  cores: all
rerun-incomplete: true
