"""`ringvp analyze`, and its agreement with the simulated chip."""

import math
import re
import statistics

import pytest
from product import settings

TRAPS = {
    "often": "fails often",
    "weak": "weak:",
    "narrow": "combinatorial",
    "factors": "x^64+1 divides x^320+1",
    "no block": "no block size",
    "lfsr": "one LFSR",
    "passive": "passive attack",
}


def analyze(ringvp, design, values=None):
    return ringvp.report("analyze", "--design", design, *settings(values or {}))


@pytest.mark.parametrize(
    ("design", "values", "expected"),
    [
        ("schoolbook", {}, {"often", "weak", "lfsr", "passive"}),
        ("approx-3", {}, {"weak", "passive"}),
        ("approx-3", {"ring.n": 1024}, {"passive"}),
        ("approx-3", {"ring.n": 320}, {"factors", "passive"}),
        ("approx-3", {"ring.n": 16}, {"weak", "passive"}),
        ("approx-3", {"ring.n": 32}, {"weak", "passive"}),
        ("software", {"ring.q": 256, "sampler.sigma": 16}, {"often", "no block", "passive"}),
        ("binary-256", {"sampler.generator": "trivium"}, {"weak", "narrow", "passive"}),
        ("software-matrix", {"ring.n": 320}, {"often", "weak", "passive"}),
        ("ml-kem-512", {}, set()),
    ],
)
def test_a_design_gets_the_warnings_that_it_deserves(ringvp, design, values, expected):
    report = analyze(ringvp, design, values)
    assert {trap for trap, text in TRAPS.items() if text in str(report["warnings"])} == expected
    assert len(report["warnings"]) == len(expected)
    for bits in (
        report["classical_security_bits"],
        report["security_bits"],
        *report["attacks"].values(),
    ):
        assert (bits is None) == bool(expected & {"factors", "no block"})


def test_the_cheapest_attack_gives_the_security_everywhere(ringvp):
    report = analyze(ringvp, "binary-512")
    assert report["security_bits"] == min(report["attacks"].values())
    assert report["attacks"]["primal"] == report["classical_security_bits"]
    assert 8 < report["classical_security_bits"] - report["security_bits"] < 10
    assert f" {report['security_bits']:.0f} " in ringvp("compare", "binary-512").stdout
    weak = analyze(ringvp, "binary-512", {"ring.q": 1280, "scheme.partition": "software"})
    assert weak["security_bits"] < 100 < weak["classical_security_bits"]
    assert any("weak: the dual hybrid attack" in warning for warning in weak["warnings"])


@pytest.mark.parametrize(
    ("design", "sizes"),
    [
        ("schoolbook", (256, 832, 416, 832)),
        ("binary-512", (512, 1024, 512, 1024)),
        ("software-matrix", (128, 147456, 49152, 576)),
        ("ml-kem-768", (256, 1184, 2400, 1088)),
    ],
)
def test_sizes_are_those_of_packed_coefficients(ringvp, design, sizes):
    report = analyze(ringvp, design)
    fields = ("message_bits", "public_key_bytes", "secret_key_bytes", "ciphertext_bytes")
    assert tuple(report[field] for field in fields) == sizes


def test_a_rate_below_any_double_differs_from_none(ringvp):
    tiny = analyze(ringvp, "approx-3")
    assert tiny["failure_per_bit"] == 0
    assert tiny["log2_failure_per_bit"] * math.log10(2) == pytest.approx(-409.4, abs=0.1)
    assert "e-410" in ringvp("analyze", "approx-3").stdout
    never = analyze(ringvp, "approx-3", {"ring.q": 65535})
    assert (never["failure_per_bit"], never["log2_failure_per_bit"]) == (0, None)


@pytest.mark.parametrize(
    ("design", "values"),
    [
        ("schoolbook", {"ring.n": 64, "ring.q": 2048}),
        ("approx-3", {"ring.n": 64, "ring.q": 150}),
        ("signed", {"ring.n": 64, "ring.q": 331, "sampler.magnitude_bits": 2}),
        ("fft-128", {"ring.q": 1409, "multiplier.kind": "signed"}),
        ("binary-256", {"ring.n": 128, "ring.q": 64}),
        ("software", {"ring.n": 64, "ring.q": 1409, "sampler.kind": "devroye"}),
        ("software-matrix", {"ring.n": 128, "ring.q": 64, "sampler.kind": "binary"}),
    ],
)
def test_the_chip_makes_as_many_errors_as_predicted(ringvp, design, values):
    # Errors cluster within a message, so the interval comes from independent runs.
    rates = []
    for seed in range(1, 11):
        arguments = ("--design", design, *settings(values), "--seed", seed, "--activity", "off")
        output = ringvp("run", *arguments, "--", "errors", 100).stdout
        bits, errors = map(int, re.search(r"bits=(\d+) errors=(\d+)", output).groups())
        rates.append(errors / bits)
    predicted = analyze(ringvp, design, values)["failure_per_bit"]
    interval = 4.8 * statistics.stdev(rates) / math.sqrt(len(rates))  # 99.9% for Student's t
    assert interval < predicted / 2
    assert statistics.mean(rates) == pytest.approx(predicted, abs=interval)


# The sizes are those of FIPS 204's table 2, and the bits those that Dilithium's designers give.
@pytest.mark.parametrize(
    ("size", "sizes", "category", "bits"),
    [
        (44, (1312, 2560, 2420), 2, 123),
        (65, (1952, 4032, 3309), 3, 182),
        (87, (2592, 4896, 4627), 5, 252),
    ],
)
def test_ml_dsa_has_its_published_sizes_and_security(ringvp, size, sizes, category, bits):
    report = analyze(ringvp, f"ml-dsa-{size}")
    assert (
        tuple(report[f"{part}_bytes"] for part in ("public_key", "secret_key", "signature"))
        == sizes
    )
    assert (report["security_category"], report["security_notion"]) == (category, "SUF-CMA")
    assert report["classical_security_bits"] == pytest.approx(bits, abs=1)
    assert {field for field, value in report.items() if value is None} == {
        "message_bits",
        "ciphertext_bytes",
        "failure_per_bit",
        "log2_failure_per_bit",
        "failure_per_message",
        "log2_failure_per_message",
    }
    assert report["warnings"] == []
    assert "SelfTargetMSIS" in ringvp("analyze", f"ml-dsa-{size}").stdout


def test_only_a_standard_has_a_category(ringvp):
    reports = [
        analyze(ringvp, name) for name in ("ml-kem-512", "ml-kem-768", "ml-kem-1024", "ntt-256")
    ]
    assert [report["security_category"] for report in reports] == [1, 3, 5, None]
    assert [report["signature_bytes"] for report in reports] == [None] * 4
