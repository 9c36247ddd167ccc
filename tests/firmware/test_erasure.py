"""What the schemes leave in RAM and in the blocks."""

import hashlib
import random

import numpy as np
import pytest
from kyber_py.ml_kem import ML_KEM_512, ML_KEM_1024
from product import settings

PAINT = 0x5A5A5A5A
# A few frames above the erased part hold return addresses and the caller's registers.
FRAME_WORDS = 32
TRAP_FRAME_WORDS = 32


@pytest.fixture
def remains(ringvp, sdk_programs):
    """Makes a call on some operands, and gives its result and the files that it wrote."""

    def run(design, changes, name, *operands):
        for file in ringvp.folder.iterdir():
            file.unlink()
        for file, data in zip("abcd", operands, strict=False):
            (ringvp.folder / file).write_bytes(data)
        options = ["--design", design, *settings(changes), "--activity", "off"]
        result = ringvp("run", sdk_programs / "erasure.elf", *options, "--", name)
        files = {file.name: file.read_bytes() for file in ringvp.folder.iterdir()}
        return files | {"result": result.stdout.strip()}

    return run


def used_stack(left):
    words = np.frombuffer(left["stack"], "<u4")
    return words[np.flatnonzero(words != PAINT)[0] :]


def assert_stack_and_blocks_are_erased(left):
    assert not used_stack(left)[:-FRAME_WORDS].any()
    assert not any(left["slots"] + left["packed"] + left["keccak"] + left.get("stream", b""))


def assert_absent(secrets, left):
    memory = left["data"] + left["stack"] + left["slots"]
    for secret in secrets:
        assert not any(secret[at : at + 4] in memory for at in range(0, len(secret), 4))


KEM_WAYS = {
    "offload": {"scheme.partition": "offload"},
    "assisted": {},
    "no-keccak": {"keccak.rounds_per_cycle": 0},
    "software": {"scheme.partition": "software"},
}


@pytest.mark.parametrize("way", KEM_WAYS)
@pytest.mark.parametrize(("size", "kem"), [(512, ML_KEM_512), (1024, ML_KEM_1024)])
def test_each_call_of_ml_kem_erases_its_secrets_even_when_it_fails(remains, size, kem, way):
    def run(name, result, secrets, *operands):
        left = remains(f"ml-kem-{size}", KEM_WAYS[way], name, *operands)
        assert left["result"] == result
        assert_absent(secrets, left)
        assert_stack_and_blocks_are_erased(left)
        return left["data"]

    def data_after_each_call(source):
        seed, message = source.randbytes(64), source.randbytes(32)
        ek, dk = kem.key_derive(seed)
        sigma = hashlib.sha3_512(seed[:32] + bytes([kem.k])).digest()[32:]
        key_and_coins = hashlib.sha3_512(message + hashlib.sha3_256(ek).digest()).digest()
        _, cipher = kem._encaps_internal(ek, message)
        rejection = hashlib.shake_256(seed[32:] + cipher).digest(32)
        secrets = [seed, sigma, dk[:384], message, key_and_coins, rejection]
        invalid = "the key is invalid"
        return [
            run("keygen", "ok", secrets, seed),
            run("encapsulate", "ok", secrets, ek, message),
            run("encapsulate", invalid, secrets, b"\xff\xff" + ek[2:], message),
            run("decapsulate", "ok", secrets, dk, cipher),
            run("decapsulate", invalid, secrets, dk[:-64] + bytes(64), cipher),
        ]

    # This also finds what is derived from a secret, in any form.
    assert data_after_each_call(random.Random(1)) == data_after_each_call(random.Random(2))


@pytest.mark.parametrize(
    ("design", "changes"),
    [
        ("ntt-256", {}),
        ("signed", {"scheme.partition": "assisted", "ring.n": 64}),
        ("schoolbook", {"controller.shares": 2, "ring.n": 64}),
        ("binary-shift-256", {}),
        ("ntt-256", {"controller.lists": "true"}),
        ("ntt-256", {"scheme.corrects": 8}),
        ("software", {}),
        ("software", {"scheme.corrects": 8}),
        ("software", {"ring.q": 4096}),
    ],
)
def test_ring_lwe_erases_its_secrets_when_it_is_asked_to(remains, design, changes):
    message = random.Random(3).randbytes(8)
    kept = remains(design, changes, "unerased-lwe", b"", b"", message)
    left = remains(design, changes, "lwe", b"", b"", message)
    assert kept["result"] == left["result"] == "ok" and left["c"].startswith(message)
    assert_stack_and_blocks_are_erased(left)
    assert len(used_stack(left)) >= len(used_stack(kept)) + TRAP_FRAME_WORDS

    # Without erasure, the secret is in a slot, or prepared as a factor.
    data, kept_data = (np.frombuffer(files["data"], "<u4") for files in (left, kept))
    changed = data != kept_data
    assert kept["b"][:64] in kept["slots"] or np.count_nonzero(changed & (data == 0)) > 100
    assert np.count_nonzero(changed & (data != 0)) >= 8, "the generator has a new key"
