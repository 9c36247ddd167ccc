"""The bundled firmware, unchanged, on Ibex's RTL beside the exported accelerators."""

import re
from pathlib import Path

import pytest
from product import BUILD, BUNDLED_FIRMWARE, Ringvp
from rtl_tools import ibex_options, run

pytestmark = pytest.mark.slow
HERE = Path(__file__).with_name("chip")

DESIGNS = [
    "schoolbook",
    "signed-dual",
    "approx-3",
    "binary-256",
    "ntt-256",
    "fft-128 --set ring.n=32",
    "ntt-256 --set controller.shares=2 --set bus.width_bits=64",
    "ml-kem-512 --set scheme.partition=offload",
    "ml-dsa-44",
]


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    """A folder with Ibex as a library, and the firmware as an image."""
    folder = tmp_path_factory.mktemp("core")
    library = ["--cc", "--build", "--lib-create", "ibex_ports", "--Mdir", ".", "--top-module"]
    run("verilator", *library, "ibex_ports", *ibex_options(), HERE / "ibex_ports.sv", cwd=folder)
    run("riscv64-unknown-elf-objcopy", "-Obinary", BUNDLED_FIRMWARE, "image", cwd=folder)
    return folder


def chip_of(ringvp, core, design):
    """The command that runs the firmware on that design's RTL."""
    ringvp("export", *design, "--out", "export")
    libraries = [core / "libibex_ports.a", BUILD / "tests/interop/libringvp_chip_host.a"]
    options = ["--binary", "--top-module", "chip", "-Wno-UNOPTFLAT", "--Mdir", core / "chip"]
    # All designs share one folder, in which Verilator's own library is compiled only once.
    options += ["-MAKEFLAGS", "--old-file=Vchip.mk VM_PARALLEL_BUILDS=0 OPT_FAST=-Og"]
    sources = ["-f", "files.f", core / "ibex_ports.sv", HERE / "chip.sv"]
    run("verilator", *options, *sources, *libraries, cwd=ringvp.folder / "export")
    return core / "chip/Vchip", f"+image={core}/image"


@pytest.mark.parametrize("name", DESIGNS)
def test_each_operation_gives_the_same_results_in_the_same_cycles(ringvp, core, name):
    design = ["--design", *name.split()]
    last = "verify" if "dsa" in name else "decrypt"
    rtl = run(*chip_of(ringvp, core, design), f"+until={last}", cwd=ringvp.folder).stderr

    beats = [line.split() for line in (ringvp.folder / "export/test/dma.txt").open()]
    results = [(int(at, 16), int(data, 16)) for _, write, _, at, _, data in beats if write == "1"]
    written = re.findall(r"written (\w+) (\w+)", rtl)
    assert len(results) > 40
    assert [(int(at, 16), int(data, 16)) for at, data in written] == results

    regions = ringvp.report("run", *design, "--until", last)["regions"]
    cycles = {region: int(count) for region, count in re.findall(r"region (\w+) (\d+)", rtl)}
    model = {region: figures["cycles"] for region, figures in regions.items()}
    print(f"{name}: RTL {cycles}, ringvp {model}")
    assert len(cycles) == 3
    assert model == pytest.approx(cycles, rel=0.01)


def test_the_verbs_print_and_write_the_same(ringvp, core):
    design = ["--design", "approx-3", "--set", "ring.n=16"]
    chip = chip_of(ringvp, core, design)
    on_model, on_rtl = ringvp.folder / "model", ringvp.folder / "rtl"
    for folder in on_model, on_rtl:
        folder.mkdir()
        (folder / "message").write_text("c0fe\n")
    for verb in "", "keygen pk sk", "encrypt pk message cipher", "decrypt sk cipher plain":
        model = Ringvp(on_model)("run", *design, "--", *verb.split())
        assert run(*chip, f"+arguments={verb}", cwd=on_rtl).stdout == model.stdout

    def contents(folder):
        return {path.name: path.read_text() for path in folder.iterdir()}

    assert contents(on_rtl) == contents(on_model)
    assert contents(on_rtl)["plain"].strip() == "c0fe"
