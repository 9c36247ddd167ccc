"""Command lists, against hashlib, dilithium-py and the plain definitions of their steps."""

import hashlib
import random
from dataclasses import dataclass

import command_lists as lists
import pytest
from command_lists import (
    BYTES,
    CHECK_FAILED,
    OK,
    absorb,
    copy,
    fields_of,
    given,
    output,
    packed,
    packer,
    sample,
    slot,
    step,
)
from dilithium_py.ml_dsa import ML_DSA_44
from dilithium_py.utilities import utils as fips_204
from product import SOURCE, settings
from rtl_tools import replay_in_verilator

IN, OUT, NOTES = BYTES
DSA_Q = 8380417


@dataclass
class Design:
    name: str
    changes: dict
    n: int
    q: int

    @property
    def bits(self):
        return (self.q - 1).bit_length()

    @property
    def width(self):
        """The bits of a coefficient in memory."""
        return 16 if self.bits <= 16 else 32

    @property
    def size(self):
        return self.n * self.width // 8


OWN = {"controller.lists": "true"}
FAST = {"multiplier.lanes": 8, "sampler.lanes": 8, "keccak.rounds_per_cycle": 2}
DESIGNS = {
    "kem": Design("ml-kem-512", {"scheme.partition": "offload"}, 256, 3329),
    "dsa": Design("ml-dsa-44", FAST | {"bus.width_bits": 128}, 256, DSA_Q),
    "dsa-by-cpu": Design("ml-dsa-44", {"scheme.partition": "assisted"}, 256, DSA_Q),
    "odd": Design("schoolbook", OWN | {"ring.n": 24, "ring.q": 8192, "sampler.lanes": 2}, 24, 8192),
    "large": Design(
        "schoolbook", OWN | {"ring.n": 1024, "ring.q": 65521, "multiplier.lanes": 4}, 1024, 65521
    ),
}
SIGNING = ["dsa", "dsa-by-cpu"]


@pytest.fixture(scope="module")
def elf(cross_build):
    return cross_build(SOURCE / "tests/firmware/lists") / "run_lists.elf"


@pytest.fixture
def run(ringvp, elf):
    def run(design, cases, strict=True):
        options = ["--design", design.name, *settings({"clock.mhz": 10} | design.changes)]
        outcomes, run.report = lists.run_lists(ringvp, elf, options + ["--strict"] * strict, cases)
        assert len(outcomes) == len(cases)
        return outcomes

    return run


@pytest.fixture
def expect(run):
    """Each case is (steps, input, result, the start of the output)."""

    def expect(design, cases):
        outcomes = run(design, [case[:2] for case in cases])
        for index, ((result, got), (*_, code, wanted)) in enumerate(
            zip(outcomes, cases, strict=True)
        ):
            assert (index, result, got.rstrip(b"\0")) == (index, code, wanted.rstrip(b"\0"))

    return expect


def plain_formats(design, source):
    """Gives (format, bits, limit, the field of a coefficient, the coefficient of a field)."""
    q, whole = design.q, design.bits
    yield "plain", whole, 0, lambda x: x, lambda f: f % q
    for bits in {1, whole - 1, *source.sample(range(1, whole), 3)}:
        limit, unit, drop = source.randrange(q), 1 << bits, 1 << whole - bits
        yield "offset", bits, limit, lambda x: (limit - x) % q, lambda f: (limit - f) % q  # noqa: B023
        yield "high", bits, 0, lambda x: -((drop // 2 - x) // drop), lambda f: f * drop % q  # noqa: B023
        yield "low", bits, 0, lambda x: unit // 2 - x, lambda f: (unit // 2 - f) % q  # noqa: B023
        if whole <= 16:
            yield (
                "scaled",
                bits,
                0,
                lambda x: (2 * x * unit + q) // (2 * q),  # noqa: B023
                lambda f: (2 * f * q + unit) // (2 * unit) % q,  # noqa: B023
            )


@pytest.mark.parametrize("name", DESIGNS)
def test_each_format_packs_and_unpacks_by_its_definition(expect, name):
    design, source, cases = DESIGNS[name], random.Random(name), []
    for form, bits, limit, field_of, value_of in plain_formats(design, source):
        size, options = design.n * bits // 8, {"form": form, "bits": bits, "limit": limit}
        values = [0, design.q - 1, *(source.randrange(design.q) for _ in range(design.n - 2))]
        steps = [copy(slot(1), given(), design.size), packer("pack", OUT, 1, **options)]
        steps += [copy(output(), slot(OUT), size)]
        wanted = packed([field_of(x) % (1 << bits) for x in values], bits)
        cases.append((steps, packed(values, design.width), OK, wanted))

        data = source.randbytes(size)
        steps = [copy(slot(IN), given(), size), packer("unpack", 2, IN, **options)]
        steps += [copy(output(), slot(2), lists.THE_REST)]
        cases.append(
            (steps, data, OK, packed([*map(value_of, fields_of(data, bits))], design.width))
        )
    expect(design, cases)


@pytest.mark.parametrize("name", ["kem", *SIGNING])
def test_checks_fail_exactly_at_their_bounds_and_steer_skips_and_selections(expect, name):
    design, source, cases = DESIGNS[name], random.Random(name), []
    q, first, second = design.q, b"A" * 32, b"B" * 32
    choose = [copy(slot(IN), given(), 32), copy(slot(OUT), given(32), 32)]
    choose += [packer("select", NOTES, IN, OUT, limit=8), copy(output(), slot(NOTES), 32)]
    choose += [
        step(lists.SKIP, first=1),
        copy(output(32), given(), 4),
        copy(output(36), given(), 4),
    ]

    def add(steps, data, fails):
        wanted = second + b"\0\0\0\0AAAA" if fails else first + b"AAAAAAAA"
        cases.append((steps + choose, first + second + data, CHECK_FAILED if fails else OK, wanted))

    for at in (0, 255, source.randrange(256)):
        for value in (99, 100, q - 99, q - 100):
            data = packed([value * (i == at) for i in range(256)], design.width)
            steps = [copy(slot(0), given(64), design.size), packer("check", 0, 0, limit=100)]
            add(steps, data, value in (100, q - 100))
        for value in (q - 1, q):
            data = packed([value * (i == at) for i in range(256)], design.bits)
            steps = [copy(slot(IN), given(64), len(data))]
            add([*steps, packer("unpack", 0, IN, form="exact", bits=design.bits)], data, value == q)
    for bit in (0, 319, 320):
        steps = [copy(slot(IN), given(64), 44), copy(slot(OUT), given(108), 44)]
        data = bytes(44) + (1 << bit).to_bytes(44, "little")
        add([*steps, packer("compare", IN, IN, OUT, limit=10)], data, bit < 320)
    expect(design, cases)


@pytest.mark.parametrize("name", ["kem", *SIGNING])
def test_a_hash_takes_parts_of_any_length_at_any_address(expect, name):
    source, cases = random.Random(name), []
    functions = [("shake_128", 168, 0x1F), ("shake_256", 136, 0x1F), ("sha3_512", 72, 6)]
    for turn in range(40):
        function, rate, suffix = functions[turn % 3]
        lengths = [source.choice([0, 1, 2, 3, rate - 2, rate - 1, rate, 333]) for _ in range(3)]
        data, tail = source.randbytes(70_001 if turn == 0 else 400), source.randbytes(turn % 4)
        steps, message = [absorb(rate, 0, 0, 0)], b""
        for length in lengths:
            at = source.randrange(9)
            steps.append(absorb(0, given(at), length, 0))
            message += data[at : at + length]
        steps += [absorb(0, given(399), lists.THE_REST, int.from_bytes([*tail, suffix], "little"))]
        whole = hashlib.new(function, message + data[399:] + tail)
        wanted = whole.digest(400) if suffix == 0x1F else whole.digest()
        steps += [step(lists.SQUEEZE, 0, 8, output())]
        steps += [step(lists.SQUEEZE, 0, len(wanted) - 8, output(8))]
        cases.append((steps, data, OK, wanted))
    expect(DESIGNS[name], cases)


def sampled(design, shape, argument, stream):
    def ones(coins):
        return bin(coins).count("1")

    if shape == "uniform":
        fields = (field % (1 << design.bits) for field in fields_of(stream, argument))
        return [field for field in fields if field < design.q]
    if shape == "binomial":
        fields = fields_of(stream, argument)
        return [ones(a) - ones(b) for a, b in zip(fields[::2], fields[1::2], strict=False)]
    if shape == "mask":
        return [(1 << argument - 1) - field for field in fields_of(stream, argument)]
    return [
        argument - f % (2 * argument + 1)
        for f in fields_of(stream, 4)
        if f < (15, 9)[argument // 4]
    ]


@pytest.mark.parametrize("name", DESIGNS)
def test_the_sampler_makes_each_distribution_from_keccak(expect, name):
    design, source, cases = DESIGNS[name], random.Random(name), []
    kinds = [("uniform", design.bits), ("uniform", (design.bits + 3) // 4 * 4)]
    kinds += [("binomial", eta) for eta in range(1, 5)]
    if name in SIGNING:
        kinds += [("bounded", 2), ("bounded", 4), ("mask", 18), ("mask", 20), ("mask", 5)]
        kinds += [("challenge", tau) for tau in (1, 39, 60, 64)]
    for shape, argument in kinds:
        seed = source.randbytes(32)
        rate = 136 if shape == "challenge" else source.choice([136, 168])
        stream = (hashlib.shake_256 if rate == 136 else hashlib.shake_128)(seed).digest(
            design.n * 6
        )
        if shape == "challenge":
            values = ML_DSA_44.R.sample_in_ball(seed, argument).coeffs
        else:
            values = sampled(design, shape, argument, stream)[: design.n]
        steps = [absorb(rate, given(), 32, 0x1F), sample(shape, 3, argument)]
        steps += [copy(output(), slot(3), design.size)]
        cases.append((steps, seed, OK, packed([x % design.q for x in values], design.width)))
    expect(design, cases)


@pytest.mark.parametrize(("bits", "gamma2"), [(4, (DSA_Q - 1) // 32), (6, (DSA_Q - 1) // 88)])
def test_hints_follow_the_standard_beside_every_boundary(expect, bits, gamma2):
    source, alpha, most, cases = random.Random(bits), 2 * gamma2, 120, []
    edges = [(edge + off) % DSA_Q for edge in range(0, DSA_Q, gamma2) for off in (-1, 0, 1)]
    for first in range(0, len(edges), 90):
        values = source.sample((edges * 2)[first : first + 90] + [5] * 166, 256)
        shifts = [source.randrange(-2, 3) % DSA_Q for _ in values]
        data = packed(values + shifts, 32)
        load = [copy(slot(0), given(), 1024), copy(slot(1), given(1024), 1024)]
        start = packer("start_hints", NOTES, NOTES, limit=most)
        make = [start, packer("make_hints", NOTES, 0, 1, bits=bits, limit=gamma2 + 1)]
        make += [packer("pad_hints", NOTES, NOTES)]

        highs = [fips_204.high_bits(x, alpha, DSA_Q) for x in values]
        hints = [
            fips_204.make_hint(z, x, alpha, DSA_Q) for z, x in zip(shifts, values, strict=True)
        ]
        places = [i for i, hint in enumerate(hints) if hint]
        used = [fips_204.use_hint(h, x, alpha, DSA_Q) for h, x in zip(hints, values, strict=True)]
        assert places
        decompose = [packer("decompose", 2, 0, bits=bits), copy(output(), slot(2), 1024)]
        cases.append((load + decompose, data, OK, packed(highs, 32)))
        listed = bytes(places).ljust(most, b"\0") + bytes([len(places)])
        cases.append(([*load, *make, copy(output(), slot(NOTES), most + 1)], data, OK, listed))
        use = [start, packer("use_hints", 2, 0, NOTES, bits=bits), copy(output(), slot(2), 1024)]
        cases.append((load + make + use, data, OK, packed(used, 32)))
    expect(DESIGNS["dsa"], cases)


WILD = [
    ([step(0)], lists.UNSUPPORTED, "step 0: there is no action 0"),
    ([copy(given(), output(), 4)], lists.BAD_OPERAND, "buffer 0 is not writable"),
    ([copy(output(2044), given(), 8)], lists.BAD_OPERAND, "has 2048 bytes, and the step needs 8"),
    ([copy(output(), slot(35), 4)], lists.BAD_OPERAND, "buffer 3 is not there"),
    ([copy(output(), slot(20), 4)], lists.BAD_OPERAND, "slot 20 is not there"),
    ([copy(output(), given(2), 4)], lists.BAD_OPERAND, "off a 4-byte boundary"),
    ([copy(output(), slot(34), 4)], lists.BUS_ERROR, "no memory at 0x40000000"),
    ([absorb(0, given(), 4, 0)], lists.UNSUPPORTED, "no hash is open"),
    ([absorb(170, given(), 4, 0)], lists.BAD_OPERAND, "the rate is 170"),
    (
        [absorb(136, given(), 4, 0), sample("uniform", 0, 24)],
        lists.UNSUPPORTED,
        "step 1: there is no output",
    ),
    (
        [absorb(136, given(), 4, 31), sample("uniform", 0, 9)],
        lists.BAD_OPERAND,
        "not from 23 to 24",
    ),
    (
        [absorb(136, given(), 4, 31), sample("uniform", 40, 24)],
        lists.BAD_OPERAND,
        "40 does not fit",
    ),
    ([packer("unpack", 0, 1, bits=4)], lists.BAD_OPERAND, "slot 1, which is no byte slot"),
    ([packer("pack", OUT, 0, form="scaled", bits=4)], lists.BAD_OPERAND, "at most 16 bits"),
    ([step(lists.MULTIPLY, 1)], lists.UNSUPPORTED, "the multiplier has refused it"),
    ([step(lists.SET, 2, 4, 99)], lists.UNSUPPORTED, "step 0: the multiplier has refused it"),
    ([copy(slot(0), given(), 6)], lists.BAD_OPERAND, "moves whole words, and not 6 bytes"),
    ([copy(slot(IN, 8), slot(IN), 4)], lists.BAD_OPERAND, "cannot be copied to itself"),
    ([packer("pack", OUT, 0, bits=259)], lists.BAD_OPERAND, "259 does not fit packer.bits"),
    ([step(lists.MULTIPLY, 2, 256)], lists.BAD_OPERAND, "256 does not fit multiplier.options"),
    ([step(lists.SET, 0, 4, 4)], lists.UNSUPPORTED, "no other block at 0x04000000"),
    ([step(lists.SET, 9, 4, 0)], lists.UNSUPPORTED, "no other block at 0x04009000"),
]


@pytest.mark.parametrize(("steps", "code", "warning"), WILD, ids=[case[2] for case in WILD])
def test_a_bad_step_ends_its_list_with_an_error_and_a_warning(run, steps, code, warning):
    after = copy(output(), given(), 4)
    cases = [([*steps, after], b"12345678"), ([after], b"next")]
    bad, good = run(DESIGNS["dsa"], cases, strict=False)
    assert bad == (code, bytes(lists.OUTPUT_BYTES))
    assert (good[0], good[1][:4]) == (OK, b"next")
    assert any(warning in each["message"] for each in run.report["warnings"])
    if code != lists.BUS_ERROR:  # The CPU would trap.
        assert run(DESIGNS["dsa-by-cpu"], cases, strict=False) == [bad, good]


@pytest.mark.parametrize("partition", ["offload", "assisted"])
def test_each_list_switches_gated_accelerators_on(expect, partition):
    design = Design(
        "ml-dsa-44", {"power.gating": "true", "scheme.partition": partition}, 256, DSA_Q
    )
    steps = [absorb(136, given(), 3, 31), step(lists.SQUEEZE, 0, 32, output())]
    expect(design, [(steps, b"abc", OK, hashlib.shake_256(b"abc").digest(32))] * 3)


def wild_step(source):
    def number():
        return source.choice([0, 1, 2, 3, 29, 30, 31, 32, 33, 33, source.randrange(256)])

    def place():
        return slot(number(), source.choice([0, 0, 4, source.randrange(3000)]))

    size = source.choice([0, 2, 4, 4, 6, 12, 24, 32, lists.THE_REST, source.randrange(3000)])
    slots = number() | number() << 8 | number() << 16 | source.randrange(6) << 24
    return source.choice([
        copy(place(), place(), size),
        absorb(source.choice([0, 8, 136, 168]), place(), size, source.choice([0, 31, slots])),
        step(lists.SQUEEZE, 0, size, place()),
        step(lists.SAMPLE, source.randrange(12), size, number()),
        step(lists.MULTIPLY, source.randrange(7), size % 8, slots, number()),
        step(lists.PACK, source.randrange(14), size, slots, source.choice([number(), 1000])),
        step(lists.SKIP, 0, 0, source.choice([0, 1, 2**32 - 1])),
        step(lists.SET, source.randrange(6), 4 * source.randrange(20), number()),
        source.randbytes(12),
    ])  # fmt: skip


@pytest.mark.parametrize("name", ["kem", "dsa", "odd"])
def test_random_lists_end_and_leave_the_blocks_working(run, name):
    source = random.Random(name)
    opened = [absorb(136, given(), 8, 31)]
    cases = [(opened + [wild_step(source) for _ in range(4)], bytes(64)) for _ in range(3000)]
    cases.append(([*opened, step(lists.SQUEEZE, 0, 32, output())], bytes(8)))
    *wild, last = run(DESIGNS[name], cases, strict=False)
    assert {OK, lists.UNSUPPORTED, lists.BAD_OPERAND} <= {result for result, _ in wild}
    assert (last[0], last[1][:32]) == (OK, hashlib.shake_256(bytes(8)).digest(32))


@pytest.mark.slow
def test_the_exported_rtl_takes_random_lists_as_the_model_does(ringvp, run, elf):
    source, design = random.Random(1), DESIGNS["dsa"]
    opened = [absorb(136, given(), 8, 31)]
    cases = [(opened + [wild_step(source) for _ in range(4)], bytes(64)) for _ in range(150)]
    assert len({result for result, _ in run(design, cases, strict=False)}) >= 3
    options = [design.name, *settings(design.changes), "--firmware", elf]
    ringvp("export", *options, "--out", "export")
    assert replay_in_verilator(ringvp.folder / "export").startswith("PASSED")
