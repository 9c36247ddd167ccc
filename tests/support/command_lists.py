"""Command lists as bytes, written from the manual's table and not from the SDK's macros."""

import struct

COPY, ABSORB, SQUEEZE, SAMPLE, MULTIPLY, PACK, SKIP, SET = range(1, 9)
OK, UNSUPPORTED, BAD_OPERAND, BUS_ERROR, CHECK_FAILED = 0, 4, 5, 6, 9
BYTES = (29, 30, 31)
THE_REST = 0xFFFF
OUTPUT_BYTES = 2048
PACKER_COMMANDS = ["unpack", "pack", "check", "compare", "select", "erase", "start_hints"]
PACKER_COMMANDS += ["decompose", "make_hints", "use_hints", "pad_hints", "check_padding"]
FORMATS = ["plain", "exact", "scaled", "offset", "high", "low"]
SHAPES = ["uniform", "binomial", "bounded", "mask", "challenge"]


def step(action, command=0, size=0, first=0, second=0):
    return struct.pack("<BBHII", action, command, size, first, second)


def slot(number, offset=0):
    return number << 24 | offset


def given(offset=0):
    return slot(32, offset)


def output(offset=0):
    return slot(33, offset)


def copy(to, source, size):
    return step(COPY, 0, size, to, source)


def absorb(rate, source, size, tail):
    return step(ABSORB, rate, size, tail, source)


def sample(shape, target, argument):
    return step(SAMPLE, 6 + SHAPES.index(shape), argument, target)


def packer(command, w, d, b=None, form="plain", bits=0, limit=0):
    slots = w | d << 8 | (d if b is None else b) << 16 | FORMATS.index(form) << 24
    return step(PACK, 1 + PACKER_COMMANDS.index(command), bits, slots, limit)


def packed(fields, bits):
    number = sum(field << i * bits for i, field in enumerate(fields))
    return number.to_bytes(len(fields) * bits // 8, "little")


def fields_of(data, bits):
    number = int.from_bytes(data, "little")
    return [number >> i & (1 << bits) - 1 for i in range(0, 8 * len(data) - bits + 1, bits)]


def run_lists(ringvp, elf, options, cases):
    """Each case is (steps, input). Gives each one's (result, output), and the run's report."""
    (ringvp.folder / "cases").write_bytes(
        b"".join(
            struct.pack("<II", len(steps), len(data)) + b"".join(steps) + data
            for steps, data in cases
        )
    )
    report = ringvp.report("run", elf, *options)
    outcomes = struct.iter_unpack(f"<I{OUTPUT_BYTES}s", (ringvp.folder / "outcomes").read_bytes())
    return list(outcomes), report
