#!/usr/bin/env bash
# Trains on four nodes: sbatch examples/slurm.sh CONFIG [KEY=VALUE...] --minutes M --out DIR
# A job that is pre-empted goes back into the queue, and resumes where it was. After the time limit,
# submit it again. DIR must be where rank 0 finds it on any node; the other ranks read no file.
#SBATCH --job-name=orbital
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

# An installed Orbital, or else the one that ./run has built in the folder that sbatch is called in.
orbital=$(realpath "$(command -v orbital || echo build/orbital)")
# Open MPI would bind each rank to one core, or with more than two ranks to one socket or NUMA node.
exec "$orbital-mpirun" --bind-to none "$orbital" train "$@" --threads "$SLURM_CPUS_PER_TASK"
