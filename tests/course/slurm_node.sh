#!/usr/bin/env bash
# slurm_node.sh COMMAND...: runs the command beside a Slurm cluster of one node.
#
# It needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2; without them it
# exits 77. The cluster has namespaces of its own, so it has only loopback, takes none of the
# machine's ports, and ends with the command.
set -euo pipefail
PATH=$PATH:/usr/sbin

if [[ -z ${SLURM_NODE_FOLDER-} ]]; then
    for program in slurmctld slurmd sbatch munged ip; do
        command -v $program >/dev/null || { echo "skipped: there is no $program" && exit 77; }
    done
    namespaces=(unshare --net --uts --pid --fork --kill-child --mount-proc)
    "${namespaces[@]}" true || { echo "skipped: it needs root, and namespaces" && exit 77; }
    SLURM_NODE_FOLDER=$(mktemp -d /tmp/scanlab-slurm.XXXXXX)
    export SLURM_NODE_FOLDER
    trap 'rm -rf "$SLURM_NODE_FOLDER"' EXIT
    "${namespaces[@]}" bash "$0" "$@"
    exit
fi

folder=$SLURM_NODE_FOLDER
chmod 755 "$folder"
mkdir "$folder/state" "$folder/spool"
hostname localhost
ip link set lo up
# The C library resolves no name for Slurm while 127.0.0.1 is the only address.
ip address add 127.0.0.2/8 dev lo

export SLURM_CONF=$folder/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=scanlab
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
SlurmctldLogFile=$folder/slurmctld.log
SlurmdLogFile=$folder/slurmd.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=localhost Default=YES
CONF

mungekey --create --keyfile="$folder/munge.key"
munged --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munge.pid" --log-file="$folder/munge.log" --seed-file="$folder/munge.seed"
slurmctld
slurmd
for ((tries = 0; tries < 120; tries++)); do
    if [[ $(sinfo --noheader --format=%T) == idle ]]; then
        "$@"
        exit
    fi
    sleep 0.5
done
tail "$folder"/*.log
exit 1
