"""ML-DSA, against dilithium-py and the published cases."""

import json
import random

import pytest
from command_lists import packed
from cross import FIRMWARE, LAYOUT, PICOLIBC, gcc
from dilithium_py import ml_dsa
from lwe_reference import read_hex
from product import BUILD, SOURCE, published_vectors

SIZES = [44, 65, 87]
QUICK_AT_44 = [44, *(pytest.param(size, marks=pytest.mark.slow) for size in SIZES[1:])]
WAYS = {
    "offload": {},
    "assisted": {"scheme.partition": "assisted"},
    "only-keccak": {"scheme.partition": "software", "keccak.rounds_per_cycle": 2},
    "software": {"scheme.partition": "software"},
}
ZEROS = bytes(32)


class Dsa:
    """The bundled program's verbs, and the reference for the same parameters."""

    def __init__(self, chip, size, way):
        self.chip = chip(f"ml-dsa-{size}", WAYS[way])
        self.reference = getattr(ml_dsa, f"ML_DSA_{size}")

    def run(self, *verb, status=0, **files):
        for name, data in files.items():
            (self.chip.folder / name).write_text(data.hex())
        options = [f"--{name}={name}" for name in ("context", "rnd") if name in files]
        return self.chip(*verb, *options, status=status)

    def keygen(self, seed):
        self.run("keygen", "pk", "sk", "seed", seed=seed)
        return read_hex(self.chip.folder / "pk"), read_hex(self.chip.folder / "sk")

    def sign(self, sk, message, *options, **files):
        self.run("sign", "sk", "message", "signature", *options, sk=sk, message=message, **files)
        return read_hex(self.chip.folder / "signature")

    def accepts(self, pk, message, signature, *options, **files):
        files |= {"pk": pk, "message": message, "signature": signature}
        result = self.run("verify", "pk", "message", "signature", *options, status=None, **files)
        verdicts = {
            (0, "the signature is valid\n", ""): True,
            (1, "", "signature: the signature is not valid\n"): False,
        }
        return verdicts[result.returncode, result.stdout, result.stderr]


def prefixed(message, context=b""):
    return bytes([0, len(context)]) + context + message


def replaced(data, at, part):
    return data[:at] + bytes(part) + data[at + len(part) :]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("size", SIZES)
def test_every_byte_agrees_with_dilithium_py(chip, size, way):
    dsa, source = Dsa(chip, size, way), random.Random(f"{size} {way}")
    seed = source.randbytes(32)
    pk, sk = dsa.keygen(seed)
    assert (pk, sk) == dsa.reference.key_derive(seed)
    for lengths in ((0, 0), (source.randrange(300), source.randrange(1, 255)), (5001, 255)):
        message, context, rnd = map(source.randbytes, (*lengths, 32))
        signature = dsa.sign(sk, message, context=context, rnd=rnd)
        assert signature == dsa.reference._sign_internal(sk, prefixed(message, context), rnd)
        assert dsa.accepts(pk, message, signature, context=context)
    assert not dsa.accepts(pk, message, signature)
    assert not dsa.accepts(pk, message + b"\0", signature, context=context)


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_the_published_cases_pass(chip, way):
    passed = 0
    for name in ("keygen", "sign", "verify"):
        vectors = json.loads(published_vectors(f"ml-dsa/acvp-{name}.json").read_text())
        for group in vectors["testGroups"]:
            dsa = Dsa(chip, group["parameterSet"][-2:], way)
            for case in group["tests"]:
                fields = ("seed", "pk", "sk", "message", "rnd", "signature")
                seed, pk, sk, message, rnd, signature = (
                    bytes.fromhex((group | case).get(field, "")) for field in fields
                )
                if name == "keygen":
                    assert dsa.keygen(seed) == (pk, sk)
                elif name == "sign":
                    assert dsa.sign(sk, message, "--internal", rnd=rnd or ZEROS) == signature
                else:
                    assert dsa.accepts(pk, message, signature, "--internal") == case["testPassed"]
                passed += 1
    assert passed == 180


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("size", QUICK_AT_44)
def test_a_secret_out_of_range_signs_as_the_standard_says(chip, size, way):
    dsa, source = Dsa(chip, size, way), random.Random(size)
    _, sk = dsa.reference.key_derive(ZEROS)
    secret_bytes = len(sk) - 128 - 416 * dsa.reference.k
    for odd in (source.randbytes(len(sk)), replaced(sk, 128, b"\xff" * secret_bytes)):
        assert dsa.sign(odd, b"m", rnd=ZEROS) == dsa.reference.sign(odd, b"m", deterministic=True)


@pytest.mark.slow
@pytest.mark.parametrize("way", [way for way in WAYS if way != "software"])
def test_a_key_that_always_needs_too_many_hints_is_refused(chip, tmp_path, way):
    dsa, source = Dsa(chip, 44, way), random.Random(1)
    _, sk = dsa.reference.key_derive(ZEROS)
    sk = sk[: -4 * 416] + packed(source.choices([0, 8191], k=1024), 13)
    verb = ("sign", "sk", "message", "signature")
    result = dsa.run(*verb, status=2, sk=sk, message=b"", rnd=ZEROS)
    assert "sk: invalid secret key: 1000 rounds" in result.stderr
    assert not (tmp_path / "signature").exists()


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("size", QUICK_AT_44)
def test_no_altered_signature_or_hint_is_accepted(chip, size, way):
    dsa = Dsa(chip, size, way)
    reference = dsa.reference
    pk, sk = reference.key_derive(ZEROS)
    good = reference.sign(sk, b"m", deterministic=True)
    ends_at = len(good) - reference.k
    hints_at, ends = ends_at - reference.omega, good[ends_at:]
    first, second = good[hints_at : hints_at + 2]
    assert ends[0] >= 2
    assert ends[-1] < reference.omega
    # The first three of these mean the same hints as the good signature.
    repeated = good[: hints_at + 1] + good[hints_at : ends_at - 1] + bytes(n + 1 for n in ends)
    altered = [
        repeated,
        replaced(good, hints_at, [second, first]),
        replaced(good, ends_at - 1, [1]),
        replaced(good, ends_at, [ends[1], ends[0]]),
        replaced(good, len(good) - 1, [reference.omega + 1]),
        replaced(good, len(good) - 1, [255]),
        replaced(good, len(good) - 1, [ends[-1] + 1]),
        replaced(good, hints_at, bytes(reference.omega + reference.k)),
        bytes(len(good)),
        b"\xff" * len(good),
    ]
    for at in (0, reference.c_tilde_bytes - 1, reference.c_tilde_bytes, hints_at - 1):
        altered.append(replaced(good, at, [good[at] ^ 1]))
    assert dsa.accepts(pk, b"m", good)
    for signature in altered:
        assert not reference.verify(pk, b"m", signature)
        assert not dsa.accepts(pk, b"m", signature)
    for at in (0, len(pk) - 1):
        assert not dsa.accepts(replaced(pk, at, [pk[at] ^ 1]), b"m", good)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("size", QUICK_AT_44)
def test_the_bound_on_z_is_exact(chip, size, way):
    """Under a key whose t1 is zero, any z and any hints make a signature."""
    dsa, source = Dsa(chip, size, way), random.Random(size)
    reference = dsa.reference
    pk = source.randbytes(32) + bytes(320 * reference.k)
    mu = reference._h(reference._h(pk, 64) + prefixed(b""), 64)
    matrix = reference._expand_matrix_from_seed(pk[:32])
    # The most hints there can be, with the first and the last place, and rows that have none.
    places = [0, *sorted(source.sample(range(1, 255), reference.omega - 2)), 255]
    hints = bytes([*places, 0, *[reference.omega] * (reference.k - 1)])
    bound = reference.gamma_1 - reference.beta
    for extreme in (bound - 1, 1 - bound, bound, -bound):
        z = [source.randrange(1 - bound, bound) for _ in range(256 * reference.l)]
        z[source.randrange(len(z))] = extreme
        rest = packed([reference.gamma_1 - x for x in z], reference.gamma_1.bit_length()) + hints
        _, vector, h = reference._unpack_sig(bytes(reference.c_tilde_bytes) + rest)
        w1 = h.use_hint((matrix @ vector.to_ntt()).from_ntt(), 2 * reference.gamma_2)
        c_tilde = reference._h(mu + w1.bit_pack_w(reference.gamma_2), reference.c_tilde_bytes)
        assert dsa.accepts(pk, b"", c_tilde + rest) == (abs(extreme) < bound)


def test_bad_operands_are_refused_and_nothing_is_written(chip, tmp_path):
    dsa = Dsa(chip, 44, "software")
    pk, sk = dsa.reference.key_derive(ZEROS)
    sign, verify = ("sign", "sk", "m", "out"), ("verify", "pk", "m", "in")
    for verb, files, complaint in [
        (sign, {"context": bytes(256)}, "a context has at most 255 bytes, but the file has 256"),
        (sign, {"rnd": bytes(31)}, "32 bytes, but the file has 31"),
        (sign, {"sk": pk}, "a secret key has 2560 bytes, but the file has 1312"),
        ((*sign, "--internal"), {"context": b""}, "takes no --context"),
        ((*sign, "--context"), {}, "--context needs a value"),
        ((*sign, "--internal=no"), {}, "unexpected '--internal=no'"),
        ((*sign, "more"), {}, "usage: sign SK MESSAGE SIGNATURE"),
        (("sign", "sk", "absent", "out"), {}, "absent: No such file"),
        (verify, {"in": bytes(2421)}, "a signature has 2420 bytes, but the file has 2421"),
        (verify, {"rnd": ZEROS}, "unexpected '--rnd=rnd'"),
        (("campaign", "decrypt"), {}, "usage: campaign [keygen|sign|verify]"),
    ]:
        files = {"pk": pk, "sk": sk, "m": b""} | files
        assert complaint in dsa.run(*verb, status=2, **files).stderr
    assert not list(tmp_path.glob("out*"))


def test_without_files_the_keys_and_rnd_follow_the_run_s_seed(chip, tmp_path):
    chip = chip("ml-dsa-44", WAYS["only-keccak"])
    (tmp_path / "message").write_text("c0 ff\nee # a comment\n")
    chip("keygen", "pk", "sk")
    signatures = []
    for seed in (1, 2, 1):
        chip("sign", "sk", "message", "signature", seed=seed)
        signatures.append(read_hex(tmp_path / "signature"))
        assert ml_dsa.ML_DSA_44.verify(read_hex(tmp_path / "pk"), b"\xc0\xff\xee", signatures[-1])
    assert signatures[0] == signatures[2] != signatures[1]


@pytest.mark.parametrize("way", WAYS)
def test_the_default_run_gives_a_mean_over_32_signatures(chip, way):
    changes = WAYS[way] | {"power.gating": "true"}
    regions = chip("ml-dsa-44", changes).report(options=["--activity", "off"])["regions"]
    counts = {name: region["count"] for name, region in regions.items()}
    assert counts == {"keygen": 1, "sign": 32, "verify": 32}
    assert regions["sign"]["max_cycles"] > 2 * regions["sign"]["min_cycles"]


@pytest.fixture(scope="module")
def checks(tmp_path_factory):
    options = [*PICOLIBC, "--oslib=semihost", *LAYOUT, f"-I{FIRMWARE}/include", "-O2"]
    sources = [SOURCE / "tests/firmware/sdk/ml_dsa.c", BUILD / "firmware/cross/libringvp_sdk.a"]
    return gcc(tmp_path_factory.mktemp("ml-dsa") / "checks.elf", *options, *sources)


def output_of(chip, checks, name):
    return chip.ringvp("run", checks, *chip.options, "--strict", "--quiet", "--", name).stdout


@pytest.mark.parametrize("way", WAYS)
def test_a_message_and_a_context_may_start_at_any_address(chip, checks, way):
    _, sk = ml_dsa.ML_DSA_44.key_derive(ZEROS)
    text = bytes(range(256))
    # With tr and the prefix, these end just before, at and after the end of a block of SHAKE256.
    expected = [
        ml_dsa.ML_DSA_44.sign(sk, text[at : at + 205], text[3 - at : 3], deterministic=True).hex()
        for at in range(4)
    ]
    assert output_of(chip("ml-dsa-44", WAYS[way]), checks, "unaligned").split() == expected


def test_each_misuse_has_its_result_code(chip, checks):
    assert output_of(chip("ml-dsa-44", WAYS["software"]), checks, "results") == ""


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("size", SIZES)
def test_no_secret_stays_in_ram_or_in_a_block(chip, checks, size, way):
    assert output_of(chip(f"ml-dsa-{size}", WAYS[way]), checks, "erasure") == ""


@pytest.mark.parametrize("way", WAYS)
def test_the_stack_fits_a_small_part(chip, checks, way):
    depths = output_of(chip("ml-dsa-87", WAYS[way]), checks, "stack").split()
    assert len(depths) == 3
    assert max(map(int, depths)) < 11 * 1024


@pytest.mark.slow
def test_software_branches_on_a_secret_only_where_the_standard_rejects(chip, checks):
    chip = chip("ml-dsa-44", WAYS["only-keccak"])

    def partings(*firmware):
        options = [*chip.options, "--region=sign", "--count=20", "--check=flow", *firmware]
        places = chip.ringvp.report("leakage", *options, status=1)["flow"]["places"]
        return {(place["function"], source_line(place)) for place in places}

    def source_line(place):
        file = FIRMWARE / place["file"].rpartition("firmware/")[2]
        return file.read_text().splitlines()[place["line"] - 1].strip()

    assert {function for function, _ in partings()} == {"ringvp_ml_dsa_sample_challenge"}
    later = partings(checks, "--", "challenge")
    assert {function for function, line in later if "(margins" not in line} == {
        "ringvp_ml_dsa_pack_hints"
    }
