"""What programs can depend on, as the built product shows it."""

import re
import subprocess

from cmsis_svd.parser import SVDParser
from product import BUILD, SHARE

SMALL = ["--set", "ring.n=16"]
OSU018 = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"
# Between them these fill every list and every optional record of the reports.
REPORTS = {
    "designs": ["designs"],
    "one design": ["designs", "approx-3"],
    "analyze": ["analyze"],
    "compare": ["compare", "approx-3", "ml-kem-512"],
    "run": ["run", "--max-cycles", 200_000],
    "reproduce": ["reproduce"],
    "study": ["study", "sensor-node", "--out", "fields"],
    "dry run": ["study", "lanes", "--dry-run"],
    "capture": ["capture", *SMALL, "--region", "decrypt", "--count", 2, "--out", "fields.npy"],
    "leakage": [
        *("leakage", *SMALL, "--design", "software", "--set", "sampler.kind=rejection"),
        *("--region", "keygen", "--count", 100),
    ],
}
SLOW_REPORTS = {
    "calibrate": [
        *("calibrate", "--design", "binary-256", *SMALL, "--against", "osu018"),
        *("--liberty", OSU018, "--out", "fields.toml"),
    ]
}


def flags(ringvp):
    """Each command's options, with the words that a choice takes."""
    commands = re.findall(r"(?m)^  ([a-z]+)  +[A-Z]", ringvp("--help").stdout)
    found = []
    for command in commands:
        found.append(command)
        described = ringvp(command, "--help").stdout
        for flag, value in re.findall(r"(?m)^  (--[\w-]+) ?(\S*)", described):
            words = value.split("|") if "|" in value else ["VALUE" if value else ""]
            found += [f"{command} {flag} {word}".strip() for word in words]
    return found


def design_keys(ringvp):
    """Each key with its default."""
    described = ringvp("designs", "--help").stdout
    keys = re.findall(r"(?m)^  (\w+\.\w+): .*?(?:; default (.*))?$", described)
    return [f"{key}={default}" if default else key for key, default in keys]


def fields_in(value, path=""):
    if isinstance(value, list):
        return {path + "[]"}.union(*(fields_in(item, path + "[]") for item in value))
    if isinstance(value, dict):
        # The names of regions, components and parameters are data, not fields.
        named = path.endswith((".regions", ".components", ".parameters"))
        inner = (fields_in(item, f"{path}.{'*' if named else key}") for key, item in value.items())
        return set().union(*inner)
    kinds = {bool: "flag", int: "number", float: "number", str: "text"}
    return set() if value is None else {f"{path}: {kinds[type(value)]}"}


def report_fields(ringvp, words):
    return sorted(fields_in(ringvp.report(*words, status=None)))


def registers():
    """Every field of every register, by its place."""
    device = SVDParser.for_xml_file(SHARE / "sdk" / "ringvp.svd").get_device()
    return [
        f"{block.name}.{register.name} at {block.base_address + register.address_offset:#x}: "
        f"{field.name}[{field.bit_offset}+:{field.bit_width}]"
        for block in device.get_peripherals()
        for register in block.get_registers()
        if not re.search(r"\[[1-9]\d*\]$", register.name)  # The first word stands for its array.
        for field in register.get_fields()
    ]


def core_cycles(ringvp):
    """Of each bundled design's operations."""
    rows = ringvp.report("compare")["rows"]
    return {
        row["name"]: [region["core_cycles"] for region in row["regions"].values()] for row in rows
    }


def library_symbols():
    library = BUILD / "lib" / "libringvp_accelerator.so.1"
    listing = subprocess.check_output(["nm", "-DCj", "--defined-only", library], text=True)
    ours = {name for name in listing.splitlines() if name.startswith("ringvp::")}
    return sorted(name for name in ours if "::Inside::" not in name)


def firmware_runs(ringvp, folder):
    """What the released ELF prints and takes, on a design of each partition."""
    runs = {}
    for design in ("approx-3", "ntt-256", "software", "assisted"):
        options = ["--design", design]
        if design == "assisted":
            options = ["--design", "signed", "--set", "scheme.partition=assisted"]
        words = [folder / "firmware.elf", *options, "--", "one", 'two "words"']
        result, report = ringvp.with_report("run", *words, stdin="typed")
        regions = {name: region["cycles"] for name, region in report["regions"].items()}
        runs[design] = [result.stdout, report["cycles"], report["instructions"], regions]
    return runs
