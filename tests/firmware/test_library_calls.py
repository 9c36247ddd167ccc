"""The calls for other libraries: SHA-3 against hashlib, and the transforms against their sums."""

import hashlib
import random
from dataclasses import dataclass

import numpy as np
import pytest
from product import settings

GATED = {"power.gating": True}
HASHING = {
    "block": ("ml-kem-512", {}),
    "gated": ("ml-kem-512", GATED | {"keccak.rounds_per_cycle": 2}),
    "software": ("software", {}),
}
# In the order of enum ringvp_sha3_function.
FUNCTIONS = [hashlib.sha3_256, hashlib.sha3_512, hashlib.shake_128, hashlib.shake_256]


class Calls:
    """A list of calls for library_calls.c, with what each must give."""

    def __init__(self, ringvp, elf):
        self.ringvp, self.elf = ringvp, elf
        self.lines, self.input, self.expected = [], b"", []

    def add(self, name, which=0, data=b"", gives=b"", at=(0, 0)):
        self.lines.append(f"{name} {which} {at[0]} {len(data)} {at[1]} {len(gives)}\n")
        self.input += data
        self.expected.append(gives)

    def run(self, design, changes=None):
        """Checks the outputs, and gives the failures that were printed."""
        folder = self.ringvp.folder
        (folder / "calls").write_text("".join(self.lines))
        (folder / "input").write_bytes(self.input)
        options = ["--design", design, *settings({"clock.mhz": 10} | (changes or {}))]
        result = self.ringvp("run", self.elf, *options, "--strict", "--activity", "off")
        with (folder / "output").open("rb") as output:
            for line, expected in zip(self.lines, self.expected, strict=True):
                assert output.read(len(expected)) == expected, line
        return result.stdout.splitlines()


@pytest.fixture
def calls(ringvp, sdk_programs):
    return Calls(ringvp, sdk_programs / "library_calls.elf")


def output_of(function, data, size):
    hashed = FUNCTIONS[function](data)
    return hashed.digest() if hashed.digest_size else hashed.digest(size)


def offsets(source):
    return source.choice([0, 0, 1, 2, 3]), source.choice([0, 0, 1, 2, 3])


@pytest.mark.parametrize("way", HASHING)
def test_a_hash_of_any_length_at_any_address_agrees_with_hashlib(calls, way):
    source = random.Random(1)
    for function, make in enumerate(FUNCTIONS):
        rate = make().block_size
        sizes = [*range(6), *range(rate - 4, rate + 5), 2 * rate, 1000]
        for size, output_size in zip(sizes, source.sample(sizes, len(sizes)), strict=True):
            data = source.randbytes(size)
            calls.add(
                "hash", function, data, output_of(function, data, output_size), offsets(source)
            )
    assert calls.run(*HASHING[way]) == []


@pytest.mark.parametrize("way", HASHING)
def test_hashes_in_pieces_may_take_turns(calls, way):
    source = random.Random(2)

    def piece():
        return source.choice([0, 1, 3, 4, 72, 136, 168, source.randrange(400)])

    for _ in range(12):
        messages = [b""] * len(FUNCTIONS)
        for function in range(len(FUNCTIONS)):
            calls.add("start", function)
        for function in source.choices(range(len(FUNCTIONS)), k=16):
            data = source.randbytes(piece())
            messages[function] += data
            calls.add("absorb", function, data, at=offsets(source))
        left = [output_of(function, data, 700) for function, data in enumerate(messages)]
        while any(left):
            function, size = source.randrange(len(FUNCTIONS)), piece()
            calls.add("squeeze", function, gives=left[function][:size], at=offsets(source))
            left[function] = left[function][size:]
    assert calls.run(*HASHING[way]) == []


@pytest.mark.parametrize("way", HASHING)
def test_the_permutation_takes_and_gives_all_of_the_state(calls, ringvp, way):
    # A padded block of SHAKE128, permuted again and again, gives its output only if the capacity
    # survives each time.
    state = (b"abc\x1f".ljust(167, b"\0") + b"\x80").ljust(200, b"\0")
    stream = hashlib.shake_128(b"abc").digest(3 * 168)
    for block in range(3):
        (ringvp.folder / "calls").write_text("permute 0 0 200 0 200")
        (ringvp.folder / "input").write_bytes(state)
        design, changes = HASHING[way]
        ringvp("run", calls.elf, "--design", design, *settings(changes), "--strict")
        state = (ringvp.folder / "output").read_bytes()
        assert state[:168] == stream[168 * block :][:168]


def test_a_misused_context_says_so_and_goes_on(calls):
    digest = hashlib.sha3_256().digest()
    calls.add("start", 4)
    calls.add("start", 0)
    calls.add("squeeze", gives=digest[:30])
    calls.add("absorb", data=b"late")
    calls.add("squeeze", gives=bytes(3), at=(0, 100))
    calls.add("squeeze", gives=digest[30:])
    refused = ["start", "absorb", "squeeze"]
    assert calls.run("software") == [
        f"{x}: an operand does not suit the operation" for x in refused
    ]


@dataclass
class Ring:
    design: str
    bits: int
    q: int
    zeta: int
    point_size: int

    def transform(self, values):
        """The remainders modulo x^point_size - gamma, for each of the standard's gammas in turn."""
        points = 256 // self.point_size
        width = points.bit_length() - 1
        orders = [2 * int(f"{i:0{width}b}"[::-1], 2) + 1 for i in range(points)]
        powers = np.array([pow(self.zeta, i, self.q) for i in range(2 * points)])
        matrix = powers[np.outer(orders, range(points)) % (2 * points)]
        return (matrix @ (values % self.q).reshape(points, -1) % self.q).ravel()

    def product(self, a, b):
        full = np.append(np.convolve(a % self.q, b % self.q), 0)
        return (full[:256] - full[256:]) % self.q

    def any_values(self, source):
        limit = 1 << self.bits - 1
        edges = [-limit, limit - 1, -self.q, self.q, -1, 0, self.q - 1]
        return source.permutation([*edges, *source.integers(-limit, limit, 256 - len(edges))])

    def disguised(self, values, source):
        """The same residues, from all over the signed range."""
        most = (1 << self.bits - 1) // self.q - 1
        return values + self.q * source.integers(-most, most, 256, endpoint=True)

    def packed(self, *polynomials):
        return np.concatenate(polynomials).astype(f"<i{self.bits // 8}").tobytes()


RINGS = [Ring("ml-kem-512", 16, 3329, 17, 2), Ring("ml-dsa-44", 32, 8380417, 1753, 1)]


@pytest.mark.parametrize("changes", [{}, GATED], ids=["ungated", "gated"])
@pytest.mark.parametrize("ring", RINGS, ids=lambda ring: ring.design)
def test_the_transforms_take_any_signed_values(calls, ring, changes):
    source = np.random.default_rng(3)
    for count in range(1, 5):
        at = (count % 2 * ring.bits // 8,) * 2
        factors = [ring.any_values(source) for _ in range(2 * count)]
        points = [ring.transform(factor) for factor in factors]
        calls.add(f"forward{ring.bits}", 0, ring.packed(factors[0]), ring.packed(points[0]), at)
        points = [ring.disguised(values, source) for values in points]
        plain = factors[0] % ring.q
        calls.add(f"inverse{ring.bits}", 0, ring.packed(points[0]), ring.packed(plain), at)
        total = ring.transform(sum(map(ring.product, factors[:count], factors[count:])))
        calls.add(f"multiply{ring.bits}", count, ring.packed(*points), ring.packed(total), at)
    assert calls.run(ring.design, changes) == []


@pytest.mark.parametrize(
    ("design", "name", "reason"),
    [
        ("ml-kem-512-software", "forward16", "the design has no such block"),
        ("ntt-256", "inverse16", "the design has no such operation"),
        ("ml-kem-512", "forward32", "the design has no such operation"),
    ],
)
def test_a_transform_without_its_multiplier_changes_nothing(calls, design, name, reason):
    data = random.Random(4).randbytes(1024)
    calls.add(name, 0, data, data)
    assert calls.run(design) == [f"{name}: {reason}"]
