#!/usr/bin/env python3
"""Writes everything that is derived from the .rdl files. The outputs are committed."""

import argparse
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from documents import manual_page, svd
from headers import accelerator_header, block_list, c_header, chip_header
from register_map import Chip, read_chip
from verilog import map_package, register_file

PROJECT = Path(__file__).resolve().parents[2]


def outputs(chip: Chip) -> dict[str, Iterator[str]]:
    return {
        **{
            f"models/accelerators/{block.name}/registers.h": accelerator_header(chip, block)
            for block in chip.accelerators
        },
        **{
            f"models/accelerators/{block.name}/rtl/{block.name}_registers.sv": register_file(block)
            for block in chip.accelerators
            if (PROJECT / f"models/accelerators/{block.name}/rtl/{block.name}_block.sv").exists()
        },
        "models/registers/rtl/config_registers.sv": register_file(chip.block("config")),
        "models/registers/rtl/ringvp.sv": map_package(chip),
        "models/registers/registers.h": chip_header(chip),
        "models/subsystem/bundled_blocks.cpp": block_list(chip),
        "firmware/include/ringvp/registers.h": c_header(chip),
        "firmware/ringvp.svd": svd(chip),
        "docs/registers.md": manual_page(chip),
    }


def clang_format(text: str, path: Path) -> str:
    # The pinned version, installed beside systemrdl-compiler: others lay code out differently.
    program = Path(sysconfig.get_path("scripts")) / "clang-format"
    command = [str(program), f"--assume-filename={path}"]
    return subprocess.check_output(command, input=text, text=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on any drift")
    check = parser.parse_args().check
    status = 0
    for name, lines in outputs(read_chip(PROJECT / "models")).items():
        path = PROJECT / name
        text = "\n".join(lines) + "\n"
        if path.suffix in (".h", ".cpp"):
            text = clang_format(text, path)
        if path.exists() and path.read_text() == text:
            continue
        if check:
            print(f"{name} differs from the .rdl files: run ./dev registers", file=sys.stderr)
            status = 1
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    return status


if __name__ == "__main__":
    sys.exit(main())
