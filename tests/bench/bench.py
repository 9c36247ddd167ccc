"""Speed, as ratios of CPU time to a peer's in the same run. `./dev bench [WORD]` runs it."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import trace_bench
import user_bench
from cross import IN_FLASH, assemble, compile_workload, qemu_command
from product import BUILD, PROGRAM

import ringvp

# Each is about a billion instructions.
ROUNDS = {
    "branches": 9000,
    "calls": 11000,
    "pointers": 10000,
    "hashing": 8000,
    "arithmetic": 22000,
    "lwe": 2400,
}


def usage_of(*command):
    process = subprocess.Popen(
        list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return usage


def seconds(*command):
    usage = usage_of(*command)
    return usage.ru_utime + usage.ru_stime


def least_seconds(commands, turns=3):
    """The commands take turns, so that a slow spell of the host hits them all."""
    times = [[seconds(*command) for command in commands] for _ in range(turns)]
    return [min(column) for column in zip(*times, strict=True)]


def run(*arguments):
    return [PROGRAM, "run", "--quiet", *arguments]


def report_of(folder, *arguments):
    usage_of(*run("--json", folder / "report.json", *arguments))
    return json.loads((folder / "report.json").read_text())


def firmware(folder):
    print("million instructions a CPU second")
    columns = ["QEMU", "-icount", "off", "on", "interp. off", "interp. on", "flash off", "flash on"]
    print(f"{'':12}" + "".join(f"{column:>13}" for column in columns))
    rates = []
    for name, rounds in ROUNDS.items():
        elf = compile_workload(folder, name, rounds)
        millions = report_of(folder, elf, "--activity", "off")["instructions"] / 1e6
        commands = [qemu_command(elf), qemu_command(elf, "-icount", "shift=0")]
        for engine in ("auto", "interpreter"):
            commands += [run(elf, "--engine", engine, "--activity", a) for a in ("off", "on")]
        (folder / "flash").mkdir(exist_ok=True)
        in_flash = compile_workload(folder / "flash", name, rounds, ["-O2", IN_FLASH])
        flash = ["--set", "flash.kib=256", "--set", "flash.wait_states=2"]
        commands += [run(in_flash, *flash, "--activity", a) for a in ("off", "on")]
        rates.append([millions / least for least in least_seconds(commands)])
        print(f"{name:12}" + "".join(f"{rate:13.0f}" for rate in rates[-1]), flush=True)
    qemu, icount, off, on, plain_off, plain_on, flash_off, flash_on = map(
        statistics.geometric_mean, zip(*rates, strict=True)
    )
    return [
        ("firmware, exact cycles, --activity off", "QEMU", off / qemu, 1.0),
        ("firmware, cycles and energy", "QEMU -icount shift=0", on / icount, 1.0),
        ("from flash with 2 wait states, --activity off", "QEMU", flash_off / qemu, 1.0),
        ("the same with energy", "QEMU -icount shift=0", flash_on / icount, 1.0),
        ("the interpreter, --activity off", "QEMU -icount shift=0", plain_off / icount, 0.4),
        ("the interpreter, with energy", "QEMU -icount shift=0", plain_on / icount, 0.2),
    ]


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
        (work, "its twin under Verilator", ours / peers["verilator"], 8),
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
        parts = [firmware, multiplier, user_blocks, polling, start_up, footprint, python_calls]
        for part in (*parts, traces):
            if not sys.argv[1:] or part.__name__ in sys.argv[1:]:
                rows += part(Path(folder))
    print(f"\n{'work':52}{'peer':36}{'ratio':>8}{'target':>8}")
    for work, peer, ratio, target in rows:
        print(f"{work:52}{peer:36}{ratio:8.2f}{target:8.2f}{'' if ratio >= target else '  missed'}")


if __name__ == "__main__":
    main()
