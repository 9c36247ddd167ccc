"""What traces/examples holds works as it says."""

import os
import subprocess
import sys

import numpy as np
import pytest
from product import PROGRAM, SOURCE

EXAMPLES = SOURCE / "traces" / "examples"


def contents(folder):
    files = [file for file in folder.glob("*.*") if file.suffix not in (".sh", ".py")]
    return {file.name: file.read_bytes() for file in files}


def test_the_example_traces_are_what_their_script_makes_today(tmp_path):
    environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    subprocess.run([EXAMPLES / "make.sh"], cwd=tmp_path, env=environment, check=True)
    made, kept = contents(tmp_path), contents(EXAMPLES)
    assert len(made) == 8
    assert [name for name in made | kept if made.get(name) != kept.get(name)] == []


@pytest.mark.slow
def test_the_attack_recovers_the_whole_key_from_traces_and_public_inputs(ringvp):
    options = ["--region", "decrypt", "--count", 20_000, "--cycle-range", ":1024"]
    ringvp("capture", *options, "--out", "set.npy", "--", "campaign", "--vary", "none")
    secret = np.load(ringvp.folder / "set.secret.npy").view("<u2")[0]
    (ringvp.folder / "set.secret.npy").unlink()
    attack = [sys.executable, EXAMPLES / "recover_key.py", ringvp.folder / "set.npy"]
    assert list(map(int, subprocess.check_output(attack).split())) == list(secret)
    assert len(secret) == 256 and len(set(secret)) > 15
