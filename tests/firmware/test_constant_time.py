"""No secret of a bundled scheme steers a branch, an address or a division."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from cross import FIRMWARE, GCC, LAYOUT, PICOLIBC, gcc
from marked import marked_lines, reported_lines
from product import SOURCE, settings

PARTITIONS = [{"scheme.partition": name} for name in ("software", "assisted", "offload")]
SMALL = {"ring.n": 64}
DESIGNS = [
    *((design, way) for design in ("ntt-256", "ml-kem-512", "ml-dsa-44") for way in PARTITIONS),
    ("ml-kem-512-keccak", {}),
    ("ml-kem-768", {"keccak.rounds_per_cycle": 0}),
    ("ml-kem-1024", PARTITIONS[0]),
    ("ml-dsa-65", PARTITIONS[0]),
    ("ml-dsa-87", PARTITIONS[2] | {"power.gating": "true"}),
    ("ntt-256", {"scheme.corrects": 5}),
    ("schoolbook", SMALL | {"controller.shares": 2}),
    ("binary-256", SMALL | {"scheme.accelerate": "decrypt"}),
    ("software", SMALL | {"sampler.kind": "binomial", "ring.q": 4096}),
    ("software-matrix", {"ring.n": 32, "sampler.kind": "table"}),
]


def leaks_of(ringvp, design, changes, *firmware):
    """The file and line of each, over the scheme's three operations."""
    last = ("sign", "verify") if design.startswith("ml-dsa") else ("encrypt", "decrypt")
    found = set()
    for region in ("keygen", *last):
        options = ["--design", design, *settings(changes), "--region", region, "--count", 2]
        options += ["--check", "secrets", "--json", "-", "--", "campaign", region]
        result = ringvp("leakage", *firmware, *options, status=None)
        assert result.returncode in (0, 1), result.stderr
        report = json.loads(result.stdout)
        assert report["count"] == 2 and report["conclusive"]
        found |= {
            (place["file"].split("/")[-1], place["line"]) for place in report["secrets"]["places"]
        }
    return found


@pytest.mark.parametrize(("design", "changes"), DESIGNS, ids=str)
def test_the_bundled_firmware(ringvp, design, changes):
    assert leaks_of(ringvp, design, changes) == set()


@pytest.mark.parametrize("design", ["ml-kem-512-software", "ml-dsa-65-software"])
def test_its_build_for_bit_manipulation(ringvp, design):
    assert leaks_of(ringvp, design, {"cpu.isa": "rv32imc_zba_zbb"}) == set()


@pytest.mark.parametrize("kind", ["rejection", "devroye"])
def test_the_two_samplers_that_reject_do_leak_and_nothing_else_does(ringvp, kind):
    files = {file for file, _ in leaks_of(ringvp, "software", SMALL | {"sampler.kind": kind})}
    assert files == {f"{kind}.c"}


@pytest.mark.parametrize("way", PARTITIONS, ids=str)
@pytest.mark.parametrize(
    ("design", "function"),
    [("ntt-256", "use_lwe"), ("ml-kem-512", "use_ml_kem"), ("ml-dsa-44", "use_ml_dsa")],
)
def test_what_a_scheme_gives_is_secret_or_public_as_it_should_be(
    ringvp, sdk_programs, design, function, way
):
    text = (SOURCE / "tests/firmware/sdk/marks.c").read_text()
    body = re.search(rf"{function}\(void\).*?\n}}", text, re.DOTALL)
    expected = marked_lines("\n" * text.count("\n", 0, body.start()) + body[0])
    options = ["--design", design, *settings(way), "--check", "secrets"]
    report = ringvp.report("leakage", sdk_programs / "marks.elf", *options, status=1)
    assert reported_lines(report, "marks.c") == expected


def compile_all(folder, command, patterns):
    sources = [file for pattern in patterns for file in sorted(FIRMWARE.glob(pattern))]
    options = [f"-I{FIRMWARE}", f"-I{FIRMWARE}/include", "-fno-strict-aliasing", "-c"]

    def compile_one(source):
        output = folder / f"{source.parent.name}-{source.stem}.o"
        subprocess.run([*command, *options, source, "-o", output], check=True)
        return output

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(compile_one, sources))


@pytest.fixture(scope="module")
def program_objects(tmp_path_factory):
    patterns = ["program/*.c", "runtime/*.[cS]"]
    return compile_all(tmp_path_factory.mktemp("program"), [*GCC, *PICOLIBC, "-O1"], patterns)


def clang():
    search = [*GCC, *PICOLIBC, "-M", "-include", "string.h", "-x", "c", "/dev/null"]
    string_h = re.search(r"(\S+)/string\.h", subprocess.check_output(search, text=True))
    return ["clang", "--target=riscv32", "-march=rv32imc", "-g", "-isystem", string_h[1]]


@pytest.mark.slow
@pytest.mark.parametrize("level", ["-O0", "-O1", "-O2", "-O3", "-Os"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_the_schemes_and_drivers_under_each_compiler(ringvp, program_objects, compiler, level):
    command = [*(clang() if compiler == "clang" else [*GCC, *PICOLIBC]), level]
    objects = compile_all(ringvp.folder, command, ["schemes/**/*.c", "drivers/*.c"])
    link = [*PICOLIBC, "--oslib=semihost", *LAYOUT, "-Wl,--defsym=__stack_size=64K"]
    elf = gcc(ringvp.folder / "firmware.elf", *link, *program_objects, *objects)
    leaks = {str(design): leaks_of(ringvp, *design, elf) for design in DESIGNS}
    assert {design: found for design, found in leaks.items() if found} == {}
