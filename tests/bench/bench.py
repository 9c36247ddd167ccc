"""Speed, as ratios of CPU time to a peer's in the same run. `./dev bench [WORD]` runs it."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import trace_bench
import user_bench
from chip_bench import whole_chip
from cross import assemble, qemu_command
from firmware_bench import cliffs, firmware, watched
from measuring import least_seconds, report_of, run, seconds, usage_of
from product import BUILD, PROGRAM

import ringvp


def in_millions(rates):
    return {name: round(rate / 1e6, 2) for name, rate in rates.items()}


def multiplier(folder):
    def through_firmware(n, count):
        options = ["--design", "signed", "--set", f"ring.n={n}", "--set", "sampler.sigma=3"]
        options += ["--set", "sampler.magnitude_bits=5", "--until", f"decrypt:{count}"]
        options += ["--", "campaign", "--vary", "none"]
        cycles = report_of(folder, *options)["components"]["multiplier"]["busy_cycles"]
        return cycles / seconds(*run(*options))

    turns = []
    for _ in range(5):
        turn = json.loads(subprocess.check_output([BUILD / "bin" / "multiplier_bench"]))
        kinds = turn.pop("kinds")
        turn["firmware"] = through_firmware(256, 2000)
        turn["firmware_1024"] = through_firmware(1024, 125)
        turns.append(turn)
    peers = {name: max(turn[name] for turn in turns) for name in turns[0]}
    ours, large = peers["firmware"], peers["firmware_1024"]
    for kind, kernels in kinds.items():
        print(f"{kind}, million cycles a CPU second:", in_millions(kernels))
    print("million MAC cycles a CPU second:", in_millions(peers))
    work = "13x5 multiplier with energy, through firmware"
    return [
        (
            "13x5 vector kernel with energy",
            "its scalar definition",
            peers["vector"] / peers["scalar"],
            3,
        ),
        (work, "its twin under Verilator", ours / peers["verilator"], 18),
        (work, "the twin with toggle coverage", ours / peers["verilator_coverage"], 150),
        ("the same at n=1024, for each MAC", "n=256", large / ours, 0.9),
        (
            "its kernel at n=1024, for each MAC",
            "n=256",
            peers["vector_1024"] / peers["vector"],
            0.9,
        ),
    ]


def user_blocks(folder):
    """Each kind of a user's block, beside the same Verilog without ringvp."""
    rows = []
    for kind, options, measure_peers in user_bench.cases(folder):
        cycles = report_of(folder, *options)["components"]["mine"]["busy_cycles"]
        turns = []
        for _ in range(3):
            turns.append(measure_peers())
            for activity in "off", "on":
                turns[-1][activity] = cycles / seconds(*run("--activity", activity, *options))
        best = {name: max(turn[name] for turn in turns) for name in turns[0]}
        print(f"million cycles of a user's {kind} a CPU second:", in_millions(best))
        rows += [
            (
                f"a user's {kind}, --activity off",
                "it under Verilator",
                best["off"] / best["bare"],
                0.5,
            ),
            ("the same with energy", "it with toggle coverage", best["on"] / best["covered"], 5),
        ]
    return rows


def polling(folder):
    """`mtime` is a register that QEMU has too."""
    reads = 10_000_000
    loop = f"li a0, 0x200bff8; li a1, {reads}; 1: lw a2, 0(a0); addi a1, a1, -1; bnez a1, 1b; pass"
    elf = assemble(folder, loop)
    ours, qemu = least_seconds([run(elf), qemu_command(elf, "-icount", "shift=0")])
    print(f"million polls a CPU second: {reads / ours / 1e6:.1f}, QEMU {reads / qemu / 1e6:.1f}")
    return [("polling a register, with energy", "QEMU -icount shift=0", qemu / ours, 0.75)]


def start_up(folder):
    elf = assemble(folder, "pass")
    ours, qemu = least_seconds([run(elf), qemu_command(elf)], turns=30)
    print(f"an empty program: {ours * 1e3:.1f} ms, QEMU {qemu * 1e3:.1f} ms")
    return [("an empty program, start to exit", "QEMU", qemu / ours, 2)]


def footprint(folder):
    def megabytes(count):
        # The program in between keeps this process's own peak out of the figure.
        command = run("--until", f"decrypt:{count}", "--", "campaign")
        result = subprocess.run(
            ["/usr/bin/time", "-f%M", *command], capture_output=True, check=True
        )
        return int(result.stderr.split()[-1]) / 1024

    started = time.monotonic()
    usage_of(PROGRAM, "compare")
    print(f"compare of every design: {time.monotonic() - started:.2f} s")
    short, long = megabytes(500), megabytes(5000)
    print(f"memory: {short:.1f} MB, and {long:.1f} MB for a run ten times as long")
    return [("memory, in a run ten times as long", "the shorter run", short / long, 0.95)]


def python_calls(folder):
    """Each call runs the chip, which is the slowest kind. This is wall time, of two processes."""
    calls = 20_000
    with ringvp.Chip(assemble(folder, "1: j 1b")) as chip:
        started = time.monotonic()
        for _ in range(calls):
            chip.run_for(100)
        rate = calls / (time.monotonic() - started)
    print(f"a Python Chip: {rate:,.0f} calls a second")
    return [("calls of a Python Chip", "2,000 a second", rate / 2000, 1)]


def traces(folder):
    return trace_bench.measure(folder)


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        parts = [firmware, watched, cliffs, multiplier, whole_chip, user_blocks, polling, start_up]
        for part in (*parts, footprint, python_calls, traces):
            if not sys.argv[1:] or part.__name__ in sys.argv[1:]:
                rows += part(Path(folder))
    print(f"\n{'work':52}{'peer':36}{'ratio':>8}{'target':>8}")
    for work, peer, ratio, target in rows:
        print(f"{work:52}{peer:36}{ratio:8.2f}{target:8.2f}{'' if ratio >= target else '  missed'}")


if __name__ == "__main__":
    main()
