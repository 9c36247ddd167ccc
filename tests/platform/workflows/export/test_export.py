"""`ringvp export`, as the engineer who inherits its folder uses it."""

import random
import re

import pytest
from product import SHARE, settings
from rtl_tools import lint, replay_in_icarus

SMALL = ["--design", "approx-3", "--set", "ring.n=16"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_export_is_whole_and_needs_no_tool(ringvp, monkeypatch):
    monkeypatch.setenv("PATH", str(ringvp.folder))
    report = ringvp.report("export", *SMALL, "--set", "clock.mhz=50", "--out", "my rtl; $v2")
    export = ringvp.folder / "my rtl; $v2"
    assert report["fpga"] is None
    listed = {export / name for name in (export / "files.f").read_text().split()}
    assert listed == set((export / "rtl").rglob("*.sv"))
    assert "set period 20.0000" in (export / "constraints.sdc").read_text()
    header = "include/ringvp/registers.h"
    assert (export / header).read_text() == (SHARE / "sdk" / header).read_text()
    assert (
        "| multiplier | `0x04002000` | `interrupts[2]` | 66 |" in (export / "README.md").read_text()
    )
    assert not [path for path, text in contents(export).items() if re.search(rb"@[A-Z_]+@", text)]

    ringvp("export", export / "design.toml", "--out", "again")
    for name in "rtl/top/ringvp_design.sv", "test/apb.txt", "test/dma.txt":
        assert (ringvp.folder / "again" / name).read_text() == (export / name).read_text()


@pytest.mark.parametrize("mine", ["README.md", "rtl/top/ringvp.sv", "test/dma.txt", "rtl"])
def test_nothing_is_overwritten_and_nothing_is_half_written(ringvp, mine):
    path = ringvp.folder / "out" / mine
    path.parent.mkdir(parents=True)
    path.write_text("mine")
    assert mine in ringvp("export", *SMALL, "--out", "out", status=2).stderr
    assert contents(ringvp.folder) == {path: b"mine"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["software"], "no accelerators"),
        (["signed", "--set", "ring.n=24", "--set", "multiplier.lanes=16"], "must divide ring.n"),
        (["signed", "--fpga", "ice40"], "takes xc7"),
        (["signed", "--fpga", "XC7"], "apt install yosys"),
        (["signed", "--", "no-such-verb"], "the run for the test bench failed"),
    ],
)
def test_what_cannot_be_exported_is_refused_with_the_cause(ringvp, monkeypatch, words, message):
    monkeypatch.setenv("PATH", str(ringvp.folder))
    assert message in ringvp("export", "--out", "out", *words, status=2).stderr
    assert not (ringvp.folder / "out").exists()


def random_design(source):
    """Options that may or may not make a design."""
    keys = {
        "bus.width_bits": source.choice([32, 32, 64, 128, 256]),
        "polyram.kind": source.choice(["sram", "flops"]),
        "clock.gating": source.choice(["true", "true", "false"]),
        "ram.wait_states": source.choice([0, 0, 2]),
        "multiplier.lanes": source.choice([1, 1, 2, 4, 8]),
        "sampler.lanes": source.choice([1, 1, 2, 4, 16]),
    }
    name = source.choice(
        ["schoolbook", "signed", "binary-256", "binary-shift-256", "ntt-256", "fft-128"]
    )
    keys["ring.n"] = source.choice([16, 16, 24, 32, 40])
    keys["ring.q"] = source.choice([193, 256, 257, 3329, 4096, 7681, 12289, 65521])
    if "binary" not in name:
        keys["sampler.kind"] = source.choice(["cdt", "binomial", "table"])
        keys["sampler.sigma"] = source.choice([0.8, 1.5, 3])
    keys["sampler.generator"] = source.choice(["lfsr", "trivium"])
    extra = source.choice([{}, {}, {"controller.shares": 2}, {"controller.lists": "true"}])
    if source.random() < 0.15:
        keys = {key: value for key, value in keys.items() if not key.startswith("sampler")}
        extra = {"scheme.accelerate": "decrypt"}
    return ["--design", name, *settings(keys | extra)]


def export_a_random_design(ringvp, seed):
    source = random.Random(seed)
    while True:
        design = random_design(source)
        if ringvp("analyze", *design, status=None).returncode != 0:
            continue
        result = ringvp("export", *design, "--out", "export", status=None)
        if "must divide" not in result.stderr:
            assert result.returncode == 0, result.stderr
            print(*design)
            return ringvp.folder / "export"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_a_random_design_is_clean_under_lint_and_passes_its_bench(ringvp, seed):
    export = export_a_random_design(ringvp, seed)
    lint(export)
    # Icarus takes half a minute over the larger ones.
    if seed in (1, 4, 7, 8):
        assert replay_in_icarus(export).startswith("PASSED")


@pytest.mark.slow
@pytest.mark.parametrize(
    "design",
    [
        "ml-kem-512-keccak",
        "ml-kem-768",
        "ml-kem-1024 --set scheme.partition=offload --set multiplier.lanes=8 --set sampler.lanes=4",
        "ml-dsa-65 --set scheme.partition=assisted",
        "ml-dsa-87 --set bus.width_bits=128 --set keccak.rounds_per_cycle=2",
    ],
)
def test_a_standard_is_clean_under_lint(ringvp, design):
    ringvp("export", *design.split(), "--out", "export", "--max-cycles", 100)
    lint(ringvp.folder / "export")


@pytest.mark.slow
def test_the_bench_fails_on_a_broken_circuit(ringvp):
    ringvp("export", *SMALL, "--out", "export")
    adder = ringvp.folder / "export/rtl/shared/modular_adder.sv"
    adder.write_text(adder.read_text().replace("{1'b0, a} + {1'b0, b}", "{1'b0, a} ^ {1'b0, b}"))
    with pytest.raises(AssertionError, match="FAILED in cycle"):
        replay_in_icarus(ringvp.folder / "export")


@pytest.mark.slow
def test_fpga_figures_are_given_by_block(ringvp):
    design = ["schoolbook", "--set", "ring.n=16", "--set", "scheme.accelerate=decrypt"]
    result, report = ringvp.with_report("export", *design, "--out", "export", "--fpga", "xc7")
    fpga = report["fpga"]
    assert list(fpga["blocks"]) == ["bus", "controller", "multiplier", "polyram"]
    for field in "luts", "flip_flops", "dsps", "block_rams":
        assert fpga[field] == sum(block[field] for block in fpga["blocks"].values())
    assert re.search(rf"total +{fpga['luts']:,} +{fpga['flip_flops']:,}", result.stdout)

    assert fpga["dsps"] == fpga["blocks"]["multiplier"]["dsps"] == 1
    # A 13-bit MAC has this many in its pipeline, apart from what the DSP takes over.
    assert 100 < fpga["blocks"]["multiplier"]["flip_flops"] < 300
    # Three slots of two banks are too small for a block RAM, and take three RAM32M each.
    assert fpga["block_rams"] == 0
    assert fpga["blocks"]["polyram"]["luts"] > 3 * 2 * 3 * 4
    assert "GATES_CLOCKS = 0" in (ringvp.folder / "export/rtl/top/ringvp_design.sv").read_text()
