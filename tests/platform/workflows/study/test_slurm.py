"""`--slurm` against a real one-node Slurm, in a network namespace that reaches nothing else."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from product import PROGRAM, SHARE, Ringvp
from studies import SMALL, rows_in, run_study, simulated, wait_until

ARRAY_LIMIT = 3
CONFIGURATION = """
ClusterName=ringvp
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={folder}/munge.socket
SlurmUser=root
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
MailProg=/bin/true
MaxArraySize={limit}
NodeName={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=only Nodes=ALL Default=YES State=UP
PartitionName=unlisted Nodes=ALL Hidden=YES State=UP
"""
# Enough points for more batches than an array may have.
MANY = SMALL + '"clock.mhz" = { from = 1, to = 12, step = 1 }'


class Cluster:
    def __init__(self, folder, namespace):
        self.prefix = ["nsenter", f"--net=/proc/{namespace}/ns/net"]
        self.environment = os.environ | {"SLURM_CONF": str(folder / "slurm.conf")}

    def start(self, *command, **options):
        return subprocess.Popen([*self.prefix, *command], env=self.environment, **options)

    def run(self, *command, **options):
        options |= {"env": self.environment, "capture_output": True, "text": True, "timeout": 300}
        return subprocess.run([*self.prefix, *command], **options)

    def jobs(self):
        return self.run("squeue", "--noheader", "--format=%F", check=True).stdout.split()


@pytest.fixture(scope="module")
def cluster():
    tools = ("slurmctld", "slurmd", "sbatch", "munged", "unshare", "nsenter", "ip")
    if not all(map(shutil.which, tools)):
        pytest.skip("Slurm is not installed")
    if os.geteuid() != 0 or subprocess.run(["unshare", "--net", "true"]).returncode != 0:
        pytest.skip("a Slurm of the test's own needs root and a network namespace")

    with contextlib.ExitStack() as stack:

        def keep(process):
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        setup = "ip link set lo up && ip address add 127.0.0.2/8 dev lo && echo up && exec sleep 1h"
        holder = keep(
            subprocess.Popen(["unshare", "--net", "sh", "-c", setup], stdout=subprocess.PIPE)
        )
        assert holder.stdout.readline() == b"up\n"

        host = os.uname().nodename.split(".")[0]
        configuration = CONFIGURATION.format(folder=folder, host=host, limit=ARRAY_LIMIT)
        (folder / "slurm.conf").write_text(configuration)
        (folder / "munge.key-file").write_bytes(os.urandom(128))
        (folder / "munge.key-file").chmod(0o600)
        slurm = Cluster(folder, holder.pid)
        files = ("socket", "key-file", "pid-file", "seed-file")
        keep(slurm.start("munged", "--foreground", *(f"--{n}={folder}/munge.{n}" for n in files)))
        wait_until((folder / "munge.socket").exists)
        keep(slurm.start("slurmctld", "-D"))
        keep(slurm.start("slurmd", "-D"))
        wait_until(lambda: "idle\n" in slurm.run("sinfo", "--format=%T").stdout)
        yield slurm


def command(*sbatch_arguments, out="out"):
    return [PROGRAM, "study", "study.toml", "--out", out, "--slurm", "--", *sbatch_arguments]


@pytest.mark.slow
def test_slurm_gives_the_rows_of_a_local_run(ringvp, cluster):
    run_study(ringvp, MANY, out="local")
    out = "it's 100%a $HOME"
    result = cluster.run(*command("--comment=two words", out=out), cwd=ringvp.folder)
    assert result.returncode == 0, result.stderr
    assert simulated(result) == 144
    assert rows_in(ringvp, out) == rows_in(ringvp, "local")
    jobs = cluster.run("squeue", "--noheader", "--states=all", "--array", "--format=%k").stdout
    assert jobs.splitlines().count("two words") == ARRAY_LIMIT
    assert simulated(run_study(ringvp, MANY, out=out)) == 0


@pytest.mark.slow
def test_an_interrupted_study_cancels_its_jobs(ringvp, cluster):
    (ringvp.folder / "study.toml").write_text(MANY)
    wait_until(lambda: not cluster.jobs())
    killed = cluster.start(*command("--hold"), cwd=ringvp.folder)
    wait_until(cluster.jobs)
    orphans = cluster.jobs()
    killed.kill()
    killed.wait()

    study = cluster.start(*command("--hold"), cwd=ringvp.folder)
    wait_until(lambda: cluster.jobs() not in ([], orphans))
    study.send_signal(signal.SIGINT)
    assert study.wait(60) != 0
    assert not cluster.jobs()


@pytest.mark.slow
def test_points_that_slurm_dropped_fail_and_are_tried_again(ringvp, cluster):
    (ringvp.folder / "study.toml").write_text(SMALL)
    wait_until(lambda: not cluster.jobs())
    study = cluster.start(*command("--hold"), cwd=ringvp.folder)
    wait_until(cluster.jobs)
    cluster.run("scancel", *cluster.jobs(), check=True)
    assert study.wait(60) == 0
    assert all(row["status"] == "failed" and "Slurm" in row["reason"] for row in rows_in(ringvp))
    assert simulated(cluster.run(*command(), cwd=ringvp.folder)) == 12
    assert {row["status"] for row in rows_in(ringvp)} == {"ok"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("partition", "variables"),
    [("unlisted", []), ("only", ["SQUEUE_PARTITION=unlisted", "SCANCEL_PARTITION=unlisted"])],
)
def test_a_job_that_a_plain_squeue_would_not_list_is_waited_for(cluster, partition, variables):
    # Slurm hides nothing from root, and another user cannot reach the checkout.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        shutil.copytree(SHARE, folder / "share/ringvp")
        shutil.copy(PROGRAM, folder)
        (folder / "study.toml").write_text(SMALL)
        user = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "env", *variables]
        words = command(f"--partition={partition}", "--begin=now+4")[1:]
        result = cluster.run(*user, folder / "ringvp", *words, cwd=folder)
        assert result.returncode == 0, result.stderr
        assert {row["status"] for row in rows_in(Ringvp(folder))} == {"ok"}


@pytest.mark.slow
def test_a_refusal_by_sbatch_is_passed_on(ringvp, cluster):
    (ringvp.folder / "study.toml").write_text(SMALL)
    result = cluster.run(*command("--partition=absent"), cwd=ringvp.folder)
    assert result.returncode == 2
    assert "invalid partition" in result.stderr.lower()


def test_a_machine_without_slurm_says_so(ringvp, monkeypatch):
    monkeypatch.setenv("PATH", str(ringvp.folder))
    assert "sbatch" in run_study(ringvp, SMALL, "--slurm", status=2).stderr
