"""The failure rate of whole messages, whose errors cluster, with and without a code."""

import re

import numpy as np
import pytest
from lwe_reference import parity_bits
from product import settings
from scipy import stats

NOISY = {
    "binary": ("binary-256", {"ring.n": 128, "ring.q": 80}),
    "binomial": ("approx-3", {"ring.n": 64, "ring.q": 170}),
    "gaussian": ("ntt-256", {"ring.n": 128, "ring.q": 3329, "sampler.sigma": 4.6}),
    "table": ("fft-128", {"ring.q": 1879, "multiplier.kind": "signed"}),
    "software": ("software", {"ring.n": 64, "ring.q": 1153, "sampler.sigma": 3.3}),
}


def analyze(ringvp, design, values):
    return ringvp.report("analyze", "--design", design, *settings(values))


def assert_agree(predicted, failed, messages):
    low, high = stats.binomtest(failed, messages).proportion_ci(0.999)
    assert low < predicted < high < 2 * low


def assert_chip_fails_as_predicted(ringvp, design, values, messages):
    options = ["--design", design, *settings(values), "--activity", "off"]
    output = ringvp("run", *options, "--", "errors", messages).stdout
    report = analyze(ringvp, design, values)
    assert f"bits={messages * report['message_bits']} " in output
    failed = int(re.search(r"failed=(\d+)", output)[1])
    assert_agree(report["failure_per_message"], failed, messages)


@pytest.mark.parametrize("corrects", [0, 2])
@pytest.mark.parametrize("name", NOISY)
def test_the_chip_loses_as_many_messages_as_predicted(ringvp, name, corrects):
    design, values = NOISY[name]
    assert_chip_fails_as_predicted(ringvp, design, values | {"scheme.corrects": corrects}, 3000)


@pytest.mark.parametrize(("kind", "q"), [("binary", 64), ("cdt", 800)])
def test_so_does_lwe_matrix(ringvp, kind, q):
    values = {"ring.n": 64 if kind == "binary" else 32, "ring.q": q, "sampler.kind": kind}
    assert_chip_fails_as_predicted(ringvp, "software-matrix", values, 1000)


def wrong_bits(n, q, is_binary, messages):
    """Decrypts by the scheme's definition, with products through Fourier transforms."""
    random = np.random.default_rng(n + q)
    shape, twist = (messages, n), np.exp(1j * np.pi * np.arange(n) / n)

    def draw():
        return random.integers(0, 2, shape) if is_binary else random.binomial(6, 0.5, shape) - 3

    r1, r2, e1, e2 = (np.fft.fft(draw() * twist) for _ in range(4))
    noise = np.rint((np.fft.ifft(r1 * e1 + r2 * e2) / twist).real) + draw()
    if is_binary:
        noise -= np.arange(n) - (n - 3) // 2
    bits = random.integers(0, 2, shape)
    return ((noise + bits * (q // 2) + q // 4) % q >= q // 4 * 2) != bits


@pytest.mark.parametrize(("design", "q"), [("binary-256", 128), ("approx-3", 340)])
def test_the_rate_holds_for_codes_of_every_strength(ringvp, design, q):
    wrong = wrong_bits(256, q, design == "binary-256", 30_000)
    for corrects in (0, 1, 4, 8):
        report = analyze(ringvp, design, {"ring.q": q, "scheme.corrects": corrects})
        used = wrong[:, : report["message_bits"] + parity_bits(256, corrects)]
        failed = np.count_nonzero(used.sum(axis=1) > corrects)
        assert_agree(report["failure_per_message"], failed, len(wrong))


@pytest.mark.parametrize("design", ["binary-256", "approx-3", "schoolbook"])
def test_a_stronger_code_and_a_larger_modulus_always_fail_less(ringvp, design):
    moduli = {"binary-256": [64, 256, 1024], "approx-3": [256, 1024, 8192]}
    rates = np.array(
        [
            [
                analyze(ringvp, design, {"ring.q": q, "scheme.corrects": corrects})[
                    "log2_failure_per_message"
                ]
                for corrects in (0, 1, 5, 31)
            ]
            for q in moduli.get(design, [2048, 7681, 65535])
        ]
    )
    assert (rates <= 0).all()
    assert (np.diff(rates, axis=0) < 0).all() and (np.diff(rates[1:], axis=1) < 0).all()


@pytest.mark.parametrize(
    ("design", "values", "message"),
    [
        ("schoolbook", {"ring.n": 32, "scheme.corrects": 6}, "ring.n = 32 allows at most 5"),
        ("schoolbook", {"scheme.corrects": 32}, "from 0 to 31"),
        ("ml-kem-512", {"scheme.corrects": 1}, "only Ring-LWE has an error-correcting code"),
        ("software-matrix", {"scheme.corrects": 1}, "only Ring-LWE has an error-correcting code"),
    ],
)
def test_a_code_that_cannot_be_is_refused(ringvp, design, values, message):
    assert message in ringvp("analyze", design, *settings(values), status=2).stderr


def test_a_message_never_fails_more_often_than_all_its_bits_together(ringvp):
    quiet = {"ring.n": 1024, "ring.q": 65535, "sampler.kind": "devroye", "sampler.sigma": 0.5}
    report = analyze(ringvp, "software", quiet)
    assert 0 <= report["log2_failure_per_message"] - report["log2_failure_per_bit"] <= 10.01
