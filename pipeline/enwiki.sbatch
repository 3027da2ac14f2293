#!/bin/bash
# All of English Wikipedia on a Slurm cluster, with a Dask worker on each core:
#
#   sbatch pipeline/enwiki.sbatch SNAPSHOT KB OUT
#
# All three paths are on the shared file system. Submit it again to resume.
#
#SBATCH --job-name=linked-wt2
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=64
#SBATCH --mem=128G
#SBATCH --time=06:00:00
set -euo pipefail

if [ $# -ne 3 ]; then
    echo "Usage: sbatch $0 SNAPSHOT KB OUT" >&2
    exit 2
fi
snapshot=$1 kb=$2 out=$3

# LMDB does not work over NFS, so each node gets a copy of the store, at the same local path.
local_kb=${LOCAL_SCRATCH:-/tmp}/linked-wt2-$SLURM_JOB_ID/kb
srun mkdir -p "$local_kb"
srun cp -- "$kb/data.mdb" "$local_kb/"

# Whoever reaches a Dask scheduler can run code as you: keep it on the cluster's own network.
host=${SCHEDULER_HOST:-$SLURMD_NODENAME}
port=$((20000 + SLURM_JOB_ID % 10000))
address=tcp://$host:$port

finish() {
    jobs -p | xargs -r kill || true
    wait
    srun rm -r -- "$(dirname "$local_kb")"
}
trap finish EXIT

dask scheduler --host "$host" --port "$port" --no-dashboard --dashboard-address 127.0.0.1:0 &
# Dask would count the mapped store as each worker's memory, and restart it for that.
srun --cpus-per-task "$SLURM_CPUS_PER_TASK" dask worker "$address" \
    --nworkers "$SLURM_CPUS_PER_TASK" --nthreads 1 --memory-limit 0 \
    --no-dashboard --dashboard-address 127.0.0.1:0 &

linked-wt2 dataset enwiki --pages "$snapshot" --kb "$local_kb" --out "$out" --scheduler "$address"
