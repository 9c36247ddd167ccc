"""ML-KEM, against kyber-py and the published cases."""

import json
import random

import pytest
from kyber_py import ml_kem
from lwe_reference import read_hex
from product import published_vectors

SIZES = [512, 768, 1024]
WAYS = {
    "offload": {"scheme.partition": "offload"},
    "accelerated": {},
    "no-keccak": {"keccak.rounds_per_cycle": 0},
    "only-keccak": {"scheme.partition": "software", "keccak.rounds_per_cycle": 2},
    "software": {"scheme.partition": "software"},
}


class Kem:
    def __init__(self, chip):
        self.chip = chip

    def run(self, verb, files, outputs, status=0):
        """`files` maps each argument to its contents, or to None if the verb writes it."""
        for name, data in files.items():
            if data is not None:
                (self.chip.folder / name).write_text(data.hex())
        result = self.chip(verb, *files, status=status)
        return result if status else tuple(read_hex(self.chip.folder / name) for name in outputs)

    def keygen(self, seed):
        return self.run("keygen", {"ek": None, "dk": None, "seed": seed}, ["ek", "dk"])

    def encapsulate(self, ek, message, status=0):
        files = {"ek": ek, "cipher": None, "key": None, "message": message}
        return self.run("encapsulate", files, ["key", "cipher"], status)

    def decapsulate(self, dk, cipher, status=0):
        return self.run("decapsulate", {"dk": dk, "cipher": cipher, "key": None}, ["key"], status)


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("size", SIZES)
def test_every_byte_agrees_with_kyber_py(chip, size, way):
    kem, reference = Kem(chip(f"ml-kem-{size}", WAYS[way])), getattr(ml_kem, f"ML_KEM_{size}")
    source = random.Random(f"{size} {way}")
    seed, message = source.randbytes(64), source.randbytes(32)
    ek, dk = kem.keygen(seed)
    assert (ek, dk) == reference.key_derive(seed)
    key, cipher = kem.encapsulate(ek, message)
    assert (key, cipher) == reference._encaps_internal(ek, message)
    assert kem.decapsulate(dk, cipher) == (key,)
    for bad in (flipped(cipher, 0), flipped(cipher, 8 * len(cipher) - 1), b"\xff" * len(cipher)):
        assert kem.decapsulate(dk, bad) == (reference.decaps(dk, bad),) != (key,)
    assert "ok" in kem.chip().stdout


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_the_published_cases_pass(chip, way):
    passed = 0
    for name in ("acvp-keygen.json", "acvp-encap-decap.json"):
        for group in json.loads(published_vectors(f"ml-kem/{name}").read_text())["testGroups"]:
            kem = Kem(chip(group["parameterSet"].lower(), WAYS[way]))
            for case in group["tests"]:
                fields = ("d", "z", "ek", "dk", "m", "c", "k")
                d, z, ek, dk, m, c, k = (bytes.fromhex((group | case).get(f, "")) for f in fields)
                if d:
                    assert kem.keygen(d + z) == (ek, dk)
                elif group["function"] == "encapsulation":
                    assert kem.encapsulate(ek, m) == (k, c)
                else:
                    assert kem.decapsulate(dk, c) == (k,)
                passed += 1
    assert passed == 180


@pytest.mark.parametrize("way", ["offload", "accelerated", "software"])
def test_invalid_keys_and_lengths_are_refused(chip, tmp_path, way):
    kem = Kem(chip("ml-kem-768", WAYS[way]))
    ek, dk = ml_kem.ML_KEM_768.key_derive(bytes(64))
    cipher = bytes(1088)
    for at in (0, 1149):
        bad = ek[:at] + (3329 << 12).to_bytes(3, "little") + ek[at + 3 :]
        assert "ek: invalid encapsulation key" in kem.encapsulate(bad, bytes(32), 2).stderr
    for bit in (8 * 1152, 8 * (len(dk) - 32) - 1):
        assert (
            "dk: invalid decapsulation key" in kem.decapsulate(flipped(dk, bit), cipher, 2).stderr
        )
    assert "1088 bytes, but the file has 1087" in kem.decapsulate(dk, cipher[1:], 2).stderr
    assert "1184 bytes, but the file has 1185" in kem.encapsulate(ek + b"0", bytes(32), 2).stderr
    assert {path.name for path in tmp_path.iterdir()} == {"ek", "dk", "cipher", "message"}

    # The standard reduces a secret that is not canonical, and accepts it.
    odd = b"\xff" * 3 + dk[3:]
    _, cipher = ml_kem.ML_KEM_768._encaps_internal(ek, bytes(32))
    assert kem.decapsulate(odd, cipher) == (ml_kem.ML_KEM_768.decaps(odd, cipher),)


def test_without_a_seed_the_keys_follow_the_run_s_seed(chip, tmp_path):
    chip = chip("ml-kem-512")
    keys = []
    for seed in (1, 2, 1):
        chip("keygen", "ek", "dk", seed=seed)
        chip("encapsulate", "ek", "cipher", "key", seed=seed)
        dk, cipher, key = (read_hex(tmp_path / name) for name in ("dk", "cipher", "key"))
        assert ml_kem.ML_KEM_512.decaps(dk, cipher) == key
        keys.append(key)
    assert keys[0] == keys[2] != keys[1]
    assert chip("errors", 3).stdout == "bits=768 errors=0 messages=3 failed=0\n"


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("operation", ["keygen", "encrypt", "decrypt"])
def test_cycles_depend_on_no_secret_and_on_no_rejection(chip, operation, way):
    until = ["--until", f"{operation}:10", "--activity", "off"]
    report = chip("ml-kem-512", WAYS[way]).report("campaign", operation, options=until)
    region = report["regions"][operation]
    assert region["count"] == 10
    assert region["min_cycles"] == region["max_cycles"]


@pytest.mark.parametrize("size", SIZES)
def test_each_accelerated_operation_meets_its_budget(chip, size):
    regions = chip(f"ml-kem-{size}").report()["regions"]
    assert max(regions[name]["cycles"] for name in ("keygen", "encrypt", "decrypt")) <= 150_000
