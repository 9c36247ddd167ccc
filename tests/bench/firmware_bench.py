"""The speed of firmware: plain, watched, and doing what translators dislike."""

from statistics import geometric_mean

from cross import IN_FLASH, assemble, compile_workload, qemu_command
from measuring import least_seconds, report_of, run
from product import PROGRAM

# Each is about a billion instructions.
ROUNDS = {
    "branches": 9000,
    "calls": 11000,
    "pointers": 10000,
    "hashing": 8000,
    "arithmetic": 22000,
    "lwe": 2400,
}
ICOUNT = "QEMU -icount"
EXECUTIONS = 2000


def with_icount(elf):
    return qemu_command(elf, "-icount", "shift=0")


def mean_rates(folder, commands_for):
    """Gives each column's geometric mean. An entry is a command and its share of the rounds."""
    rates = []
    for name, rounds in ROUNDS.items():
        elf = compile_workload(folder, name, rounds)
        millions = report_of(folder, elf, "--activity", "off")["instructions"] / 1e6
        columns = commands_for(name, elf)
        if not rates:
            print(f"{'M instr./s':12}" + "".join(f"{column:>12}" for column in columns))
        commands, shares = zip(*columns.values(), strict=True)
        times = least_seconds(commands)
        rates.append([millions * share / time for share, time in zip(shares, times, strict=True)])
        print(f"{name:12}" + "".join(f"{rate:12.0f}" for rate in rates[-1]), flush=True)
    return dict(zip(columns, map(geometric_mean, zip(*rates, strict=True)), strict=True))


def firmware(folder):
    (folder / "flash").mkdir()

    def commands_for(name, elf):
        in_flash = compile_workload(folder / "flash", name, ROUNDS[name], ["-O2", IN_FLASH])
        commands = {
            "QEMU": qemu_command(elf),
            "-icount": with_icount(elf),
            "off": run(elf, "--activity", "off"),
            "on": run(elf),
            "flash": run(in_flash, "--set", "flash.kib=256", "--set", "flash.wait_states=2"),
            "interp. off": run(elf, "--engine", "interpreter", "--activity", "off"),
            "interp. on": run(elf, "--engine", "interpreter"),
        }
        return {column: (command, 1) for column, command in commands.items()}

    rate = mean_rates(folder, commands_for)
    return [
        ("firmware, --activity off", "QEMU", rate["off"] / rate["QEMU"], 2),
        ("firmware", ICOUNT, rate["on"] / rate["-icount"], 1.3),
        ("code in flash, with 2 wait states", ICOUNT, rate["flash"] / rate["-icount"], 1),
        ("the interpreter, --activity off", ICOUNT, rate["interp. off"] / rate["-icount"], 0.4),
        ("the interpreter", ICOUNT, rate["interp. on"] / rate["-icount"], 0.2),
    ]


def watched(folder):
    (folder / "campaign").mkdir()

    def commands_for(name, elf):
        campaign = compile_workload(folder / "campaign", name, EXECUTIONS, main="campaign.c")
        options = [campaign, "--quiet", "--region", "round", "--count", EXECUTIONS]
        share = EXECUTIONS / ROUNDS[name]
        return {
            "-icount": (with_icount(elf), 1),
            "profile": (run(elf, "--profile", folder / "profile"), 1),
            "coverage": (run(elf, "--coverage", folder / "coverage"), 1),
            "capture": ([PROGRAM, "capture", *options, "--out", folder / "set.trs"], share),
            **{
                check: ([PROGRAM, "leakage", *options, "--check", check], share)
                for check in ("power", "flow", "secrets")
            },
        }

    rate = mean_rates(folder, commands_for)
    targets = {"profile": 0.5, "coverage": 0.5}
    return [
        (f"watched: {name}", ICOUNT, rate[name] / rate["-icount"], targets.get(name, 0.1))
        for name in list(rate)[1:]
    ]


def large_program(folder):
    """It calls 10,000 functions of 200 bytes in turn."""
    body = "lw a3, 0(s0); add a2, a2, a3; slli a4, a2, 5; xor a2, a2, a4; sw a2, 4(s0); beqz s0, 1f"
    text = ".option norvc; li s0, 0x80400000; li s1, 400; again:\n"
    text += "".join(f"call f{i}\n" for i in range(10_000))
    text += "addi s1, s1, -1; beqz s1, 1f; jump again, t0; 1: pass\n"
    text += "".join(
        f"f{i}: .rept 8; {body}; .endr; addi a2, a2, 1; 1: ret\n" for i in range(10_000)
    )
    return assemble(folder, text, "large")


def cliffs(folder):
    cases = {
        "misaligned access": [compile_workload(folder, "misaligned", 50_000)],
        "rewritten code": [compile_workload(folder, "rewritten", 100_000)],
        "2 MB of hot code": [large_program(folder)],
        "critical sections": [compile_workload(folder, "critical", 10_000_000)],
        "a timer every 200 cycles": [
            compile_workload(folder, "timer", 2_000_000),
            *("--set", "clock.mhz=1000"),
        ],
    }
    rows = []
    for name, (elf, *options) in cases.items():
        ours, qemu = least_seconds([run(elf, *options), with_icount(elf)])
        print(f"{name}: {ours:.2f} s, QEMU {qemu:.2f} s", flush=True)
        rows.append((name, ICOUNT, qemu / ours, 1))
    elf = compile_workload(folder, "small_function", 5_000_000)
    measured, plain = least_seconds([run(elf, "--region", "stir"), run(elf)])
    print(f"a small function: {measured:.2f} s as a region, and else {plain:.2f} s")
    return [*rows, ("a region around 20 instructions", "the run without", plain / measured, 0.25)]
