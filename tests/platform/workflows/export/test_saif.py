"""SAIF under the export's names, against Yosys's netlist of it and against its simulation."""

import json
from collections import Counter
from fnmatch import fnmatchcase

import pytest
from rtl_tools import run
from trace_readers import changes_in, read_saif, toggles_in

pytestmark = pytest.mark.slow

DESIGNS = [
    "approx-3 --set ring.n=32 --set multiplier.lanes=2",
    "binary-shift-256 --set ring.n=32",
    "ntt-256 --set ring.n=32 --set controller.shares=2",
    "fft-128 --set ring.n=16",
    "ml-kem-512",
    "ml-dsa-44",
]


def saif_and_export(ringvp, design):
    options = ["--design", *design.split(), "--", "keygen", "public", "secret"]
    ringvp("export", "--out", "export", *options)
    ringvp("run", "--trace", "t.saif", *options)
    return read_saif(ringvp.folder / "t.saif", of_export=True)[1], ringvp.folder / "export"


def flattened(export):
    """The top module with every net, and with only those that synthesis keeps."""
    files = (export / "files.f").read_text().replace("\n", " ")
    script = f"read_verilog -sv -defer {files}; hierarchy -top ringvp_accelerators; proc; flatten"
    script += "; write_json all.json; opt_expr; opt_clean; write_json kept.json"
    assert "out of bounds" not in run("yosys", "-q", "-p", script, cwd=export).stderr
    for name in "all.json", "kept.json":
        yield json.loads((export / name).read_text())["modules"]["ringvp_accelerators"]


@pytest.mark.parametrize("design", DESIGNS)
def test_every_flip_flop_is_annotated_or_listed_as_not(ringvp, design):
    annotated, export = saif_and_export(ringvp, design)
    whole, top = flattened(export)
    widths = {name: len(net["bits"]) for name, net in whole["netnames"].items()}
    assert [(name, bit) for name, bit in annotated if bit >= widths.get(name, 0)] == []

    nets = {name: net["bits"] for name, net in top["netnames"].items()}
    lines = (export / "unannotated.txt").read_text().splitlines()
    patterns = [line for line in lines if line and not line.startswith("#")]
    covered = {nets[name][bit] for name, bit in annotated if name in nets}
    listed = {
        bit
        for name, bits in nets.items()
        if any(fnmatchcase(name, pattern) for pattern in patterns)
        for bit in bits
    }
    flops = {
        bit
        for cell in top["cells"].values()
        if cell["type"] == "$dff"
        for bit in cell["connections"]["Q"]
    }
    missing = flops - covered - listed
    print(f"{design}: {len(flops & covered)} of {len(flops)} flip-flops are annotated")
    assert sorted(name for name, bits in nets.items() if missing.intersection(bits)) == []
    assert len(flops & covered) > len(flops) / 3


@pytest.mark.parametrize("design", DESIGNS[:2])
def test_each_net_toggles_as_it_does_in_the_test_bench(ringvp, design):
    annotated, export = saif_and_export(ringvp, design)
    ours = Counter()
    for (name, _), fields in annotated.items():
        ours[name] += fields["TC"]
    nets = ", ".join(f"bench.accelerators.{name}" for name in ours)
    dump = f"module dump; initial @(negedge bench.reset) $dumpvars(0, {nets}); endmodule"
    (export / "dump.sv").write_text(dump)
    sources = ["-f", "files.f", "test/bench.sv", "dump.sv"]
    run("iverilog", "-g2012", "-s", "bench", "-s", "dump", *sources, cwd=export)
    run("vvp", "a.out", cwd=export)

    toggles = toggles_in(changes_in(export / "dump.vcd"))
    theirs = {name: toggles[f"bench.accelerators.{name}"] for name in ours}
    # The SDK writes this register even where the RTL leaves it out.
    theirs["controller.block.share"] = (
        theirs["controller.block.share"] or ours["controller.block.share"]
    )
    assert len(theirs) > 70
    assert dict(ours) == pytest.approx(theirs, rel=0.06, abs=4)
