"""The standards on the controller: their budgets, their sleep and their constant time."""

import random

import pytest
from dilithium_py.ml_dsa import ML_DSA_87
from kyber_py.ml_kem import ML_KEM_768
from lwe_reference import read_hex

OFFLOAD = {"scheme.partition": "offload"}
# These are the published cycles of Adams Bridge. Its signature takes one round.
KEM_PEER = {"keygen": 6640, "encrypt": 7930, "decrypt": 11054}
DSA_PEER = {"keygen": 15154, "sign": 34928, "verify": 18252}


def lanes(multiplier, sampler=None):
    keys = OFFLOAD | {"multiplier.lanes": multiplier, "keccak.rounds_per_cycle": 2}
    return keys | ({"sampler.lanes": sampler} if sampler else {})


@pytest.mark.parametrize(
    ("keys", "factor"), [(lanes(4), 1.5), (lanes(4, 4), 1), (lanes(8, 4), 0.7)]
)
def test_ml_kem_1024_keeps_up_with_the_best_open_hardware(chip, keys, factor):
    regions = chip("ml-kem-1024", keys).report()["regions"]
    for name, cycles in KEM_PEER.items():
        assert regions[name]["core_cycles"] <= factor * cycles
    assert regions["decrypt"]["cycles"] < 25_000


@pytest.mark.parametrize(("keys", "factor"), [(lanes(4), 1.3), (lanes(8, 4), 1)])
def test_ml_dsa_87_keeps_up_with_the_best_open_hardware(chip, keys, factor):
    regions = chip("ml-dsa-87", keys).report(options=["--activity", "off"])["regions"]
    for name in ("keygen", "verify"):
        assert regions[name]["core_cycles"] <= factor * DSA_PEER[name]
    # The quickest signature took at least one whole round, transfers included.
    assert regions["sign"]["min_cycles"] <= factor * DSA_PEER["sign"]


@pytest.mark.parametrize("keys", [OFFLOAD, lanes(8, 4)], ids=["bundled", "fastest"])
@pytest.mark.parametrize("design", ["ml-kem-512", "ml-dsa-44"])
def test_the_cpu_sleeps_through_nine_tenths_of_even_the_shortest_operations(chip, design, keys):
    for region in chip(design, keys).report(options=["--activity", "off"])["regions"].values():
        assert region["components"]["cpu"]["busy_cycles"] <= 0.1 * region["cycles"]


@pytest.mark.parametrize("partition", ["software", "assisted", "offload"])
@pytest.mark.parametrize("region", ["keygen", "encrypt", "decrypt"])
def test_ml_kem_passes_timing_and_flow(ringvp, partition, region):
    design = ["--design", "ml-kem-512", "--set", f"scheme.partition={partition}"]
    checks = ["--region", region, "--count", 18, "--check", "timing,flow"]
    report = ringvp.report("leakage", *design, *checks)
    assert (report["timing"]["leaks"], report["flow"]["leaks"]) == (False, False)


def test_every_mixture_of_hardware_gives_the_same_bytes(chip, tmp_path):
    source = random.Random(1)
    choices = {
        "multiplier.lanes": [1, 2, 4, 8, 32],
        "sampler.lanes": [1, 2, 4, 16],
        "keccak.rounds_per_cycle": [1, 2],
        "bus.width_bits": [32, 64, 256],
        "ram.wait_states": [0, 3],
        "flash.kib": [0, 256],
        "power.gating": ["false", "true"],
    }

    def run(design, *verb, **files):
        keys = OFFLOAD | {key: source.choice(values) for key, values in choices.items()}
        for name, data in files.items():
            (tmp_path / name).write_text(data.hex())
        chip(design, keys)(*verb)

    def written(*names):
        return tuple(read_hex(tmp_path / name) for name in names)

    for _ in range(6):
        seed, message = source.randbytes(64), source.randbytes(32)
        run("ml-kem-768", "keygen", "ek", "dk", "seed", seed=seed)
        ek, dk = ML_KEM_768.key_derive(seed)
        assert written("ek", "dk") == (ek, dk)
        run("ml-kem-768", "encapsulate", "ek", "cipher", "key", "message", message=message)
        assert written("key", "cipher") == ML_KEM_768._encaps_internal(ek, message)
        run("ml-kem-768", "decapsulate", "dk", "cipher", "again")
        assert written("again") == written("key")

        run("ml-dsa-87", "keygen", "pk", "sk", "seed", seed=seed[:32])
        pk, sk = ML_DSA_87.key_derive(seed[:32])
        assert written("pk", "sk") == (pk, sk)
        run("ml-dsa-87", "sign", "sk", "message", "signature", "--rnd", "rnd", rnd=bytes(32))
        assert written("signature") == (ML_DSA_87.sign(sk, message, deterministic=True),)
        run("ml-dsa-87", "verify", "pk", "message", "signature")


@pytest.mark.parametrize("design", ["ml-kem-768", "ml-dsa-65"])
def test_a_partition_that_needs_keccak_says_so(ringvp, design):
    keys = ["--set", "scheme.partition=offload", "--set", "keccak.rounds_per_cycle=0"]
    refusal = ringvp("run", "--design", design, *keys, status=2).stderr
    assert "set keccak.rounds_per_cycle to 1 or 2" in refusal
