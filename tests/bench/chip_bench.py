"""The whole chip, beside Ibex and the exported accelerators under Verilator."""

import re

import rtl_tools
from measuring import least_seconds, report_of, run, usage_of
from product import BUILD, BUNDLED_FIRMWARE, PROGRAM, SOURCE

DESIGN = ["--design", "ml-kem-768", "--set", "scheme.partition=offload"]
ON_RTL, ON_MODEL = 20, 2000


def verilated_chip(folder):
    export = folder / "export"
    usage_of(PROGRAM, "export", *DESIGN, "--out", export)
    rtl_tools.run("riscv64-unknown-elf-objcopy", "-Obinary", BUNDLED_FIRMWARE, "image", cwd=export)
    chip = SOURCE / "tests/interop/chip"
    options = ["--binary", "--top-module", "chip", "-j", "0", "-O3", "-Wno-UNOPTFLAT"]
    options += ["-MAKEFLAGS", "OPT_FAST=-O3 OPT_GLOBAL=-O3", *rtl_tools.ibex_options()]
    sources = ["-f", "files.f", chip / "ibex_ports.sv", chip / "chip.sv"]
    host = BUILD / "tests/interop/libringvp_chip_host.a"
    rtl_tools.run("verilator", *options, *sources, host, cwd=export)
    return [export / "obj_dir/Vchip", f"+image={export}/image", "+arguments=campaign"]


def whole_chip(folder):
    """Each side runs so many rounds of the campaign beyond its first, which leaves start-up out."""
    chip = verilated_chip(folder)

    def on_rtl(rounds):
        return ["sh", "-c", '"$@" 2>/dev/null', "-", *chip, f"+until=decrypt:{rounds}"]

    def options(rounds):
        return [*DESIGN, "--until", f"decrypt:{rounds}", "--", "campaign"]

    shown = rtl_tools.run(*chip, "+until=decrypt", cwd=folder).stderr
    cycles = int(re.search(r"region decrypt (\d+)", shown)[1])
    modelled = report_of(folder, *options(1))["regions"]["decrypt"]["cycles"]
    assert abs(cycles - modelled) < cycles / 100

    commands = [on_rtl(1), on_rtl(1 + ON_RTL), run(*options(1)), run(*options(1 + ON_MODEL))]
    rtl_start, rtl, model_start, model = least_seconds(commands)
    rtl, model = ON_RTL / (rtl - rtl_start), ON_MODEL / (model - model_start)
    print(f"rounds of ML-KEM-768's campaign a CPU second: {model:.0f}, under Verilator {rtl:.2f}")
    return [("offloaded ML-KEM-768, the whole chip", "its RTL under Verilator", model / rtl, 300)]
