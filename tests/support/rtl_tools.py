"""Verilator, Icarus Verilog and Ibex's sources, as the tests use them."""

import subprocess
from pathlib import Path

import pythondata_cpu_ibex


def run(*command, cwd):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, (result.stdout + result.stderr)[-4000:]
    return result


def ibex_options():
    """What Verilator needs to find and accept Ibex."""
    root = Path(pythondata_cpu_ibex.data_location)
    vendor = root / "vendor/lowrisc_ip"
    primitives = root / "dv/uvm/core_ibex/common/prim"
    library = [root / "rtl", primitives, vendor / "ip/prim/rtl", vendor / "ip/prim_generic/rtl"]
    library.append(vendor / "dv/sv/dv_utils")
    packages = [primitives / "prim_pkg.sv", root / "rtl/ibex_pkg.sv"]
    for name in ("util", "ram_1p", "secded", "mubi", "cipher", "count"):
        packages += (vendor / "ip/prim/rtl").glob(f"prim_{name}_pkg.sv")
    options = ["-Wno-fatal", "-Wno-lint", "-Wno-style", "-DSYNTHESIS"]
    options += ["--x-assign", "0", "--x-initial", "0"]
    return [*options, *(f"-I{path}" for path in library), *packages]


def lint(export):
    command = ["verilator", "--lint-only", "-Wall", "--top-module", "ringvp_accelerators"]
    assert run(*command, "-f", "files.f", cwd=export).stderr == ""


def replay_in_icarus(export):
    """What the export's test bench prints."""
    run("iverilog", "-g2012", "-s", "bench", "-f", "files.f", "test/bench.sv", cwd=export)
    return run("vvp", "a.out", cwd=export).stdout


def replay_in_verilator(export):
    options = ["--binary", "--top-module", "bench", "-f", "files.f", "test/bench.sv"]
    run("verilator", *options, "-MAKEFLAGS", "VM_PARALLEL_BUILDS=0 OPT_FAST=-Og", cwd=export)
    return run("obj_dir/Vbench", cwd=export).stdout
