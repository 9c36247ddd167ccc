"""Campaigns of ML-DSA, whose signatures take a varying number of rounds."""

import numpy as np
import pytest
from dilithium_py.ml_dsa import ML_DSA_44

CHIP = ["--design=ml-dsa-44", "--set=scheme.partition=software", "--set=keccak.rounds_per_cycle=2"]


@pytest.fixture
def captured(ringvp):
    def capture(region, names, *campaign):
        options = [f"--region={region}", "--count=8", "--cycle-range=:100", "--out=set.npy"]
        ringvp("capture", *CHIP, *options, *campaign)
        columns = (np.load(ringvp.folder / f"set.{name}.npy") for name in names.split())
        return list(zip(*([row.tobytes() for row in column] for column in columns), strict=True))

    return capture


def test_a_trace_comes_with_all_that_made_its_signature(ringvp, captured):
    _, fixed = ML_DSA_44.key_derive(bytes(32))
    (ringvp.folder / "sk").write_text(fixed.hex())
    executions = captured(
        "sign", "group secret input rnd signature", "--", "campaign", "--secret=sk"
    )
    assert {group for group, *_ in executions} == {b"\0", b"\1"}
    for group, key, message, rnd, signature in executions:
        assert (key == fixed) == (group == b"\0")
        assert key[:32] == fixed[:32]
        assert signature == ML_DSA_44._sign_internal(key, b"\0\0" + message, rnd)


def test_keygen_and_verify_have_campaigns_too(captured):
    for seed, rho in captured("keygen", "secret input"):
        assert ML_DSA_44.key_derive(seed)[0][:32] == rho
    for key, message, signature in captured("verify", "secret input signature"):
        assert ML_DSA_44.verify(key, message, signature)


def test_the_time_of_signing_says_nothing_of_the_key(ringvp):
    report = ringvp.report("leakage", *CHIP, "--region=sign", "--count=60", "--check=timing")
    assert not report["timing"]["leaks"]
    assert all(
        group["max_cycles"] > 2 * group["min_cycles"] for group in report["timing"]["groups"]
    )
