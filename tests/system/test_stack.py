"""The depth of the stack, its overflow, and the sizes of code and data."""

import random
import re
import subprocess

import pytest
from cross import IN_FLASH, assemble, compile_stock
from sdk_program import SdkProgram
from studies import run_study

PROGRAM = r"""
#include <stdlib.h>
#include <string.h>
#include <ringvp/region.h>
#define APART __attribute__((noipa))

volatile unsigned char key[8192];
APART void keep(void* bytes) { (void)bytes; }
APART void fixed(void) {  // fixed
  char bytes[40 * 1024];
  memset(bytes, 0xee, sizeof bytes);
  keep(bytes);
}
APART void varying(int size) {
  char bytes[size];  // varying
  keep(bytes);
}
APART int nest(int depth) {  // nest
  char bytes[100];
  keep(bytes);
  return depth == 0 ? key[0] : nest(depth - 1) + bytes[0];
}
int main(int argc, char** argv) {
  if (argv[1][0] == 'f') fixed();
  if (argv[1][0] == 'n') nest(atoi(argv[2]));
  for (int i = 2; argv[1][0] == 'v' && i < argc; ++i) {
    ringvp_region_begin(i == 3 ? "second" : "others");
    varying(atoi(argv[i]));
    ringvp_region_end(i == 3 ? "second" : "others");
  }
  return 0;
}
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return SdkProgram(tmp_path_factory.mktemp("stack"), PROGRAM, flags=["-O1"])


@pytest.mark.parametrize("engine", ["auto", "interpreter"])
@pytest.mark.parametrize("words", [["fixed"], ["varying", 34000], ["nest", 270]], ids=str)
def test_an_overflow_into_data_is_warned_of_once_with_its_line(ringvp, program, words, engine):
    result, report = ringvp.with_report("run", program.elf, "--engine", engine, "--", *words)
    (warning,) = report["warnings"]
    assert re.match(r"stack overflow: .* has 32768 bytes", warning["message"])
    assert (warning["count"], warning["backtrace"][0]) == (
        1,
        f"{words[0]} at {program.line(words[0])}",
    )
    assert program.line(words[0]) in result.stderr
    ringvp("run", program.elf, "--strict", "--", *words, status=1)


def test_the_warning_names_what_is_overwritten(ringvp, program):
    assert "it runs into the variable key" in ringvp("run", program.elf, "--", "fixed").stderr


def test_endless_recursion_is_warned_of_before_it_crashes(ringvp, program):
    result = ringvp("run", program.elf, "--max-cycles", "1e6", "--", "nest", 10**6, status=None)
    assert result.returncode != 0
    assert re.match(r"ringvp: warning: cycle \d+: stack overflow", result.stderr)


def test_a_stack_that_is_exactly_full_has_not_overflowed(ringvp, program):
    def run(size):
        return ringvp.report("run", program.elf, "--", "varying", size)

    room = 32768 - run(16000)["memory"]["stack_bytes"] + 16000
    assert (run(room)["memory"]["stack_bytes"], run(room)["warnings"]) == (32768, [])
    assert len(run(room + 16)["warnings"]) == 1


def test_each_region_has_its_deepest_execution(ringvp, program):
    report = ringvp.report("run", program.elf, "--", "varying", 4000, 1008, 9008, 2000)
    second, others = (report["regions"][name]["stack_bytes"] for name in ("second", "others"))
    assert others == report["memory"]["stack_bytes"] == second + 8000
    assert 1008 < second < 1200


@pytest.mark.parametrize("seed", range(4))
def test_depths_are_those_of_a_plain_count_in_hot_code(ringvp, tmp_path, seed):
    rng = random.Random(seed)
    lines, depth, deepest = [], 0, {"run": 0}
    for name in rng.choices("abc", k=20):
        lines.append(f"begin {name}")
        deepest[name] = max(deepest.get(name, 0), depth)
        for _ in range(rng.randrange(6)):
            change = 16 * rng.randint(-min(depth // 16, 90), 100)
            ways = [f"addi sp, sp, {-change}", f"li t0, {change}; sub sp, sp, t0"]
            # The frame grows with each turn of a loop that is soon translated.
            ways.append(
                "li t1, 50; li t0, 0; 1: addi t0, t0, 16; sub sp, sp, t0; add sp, sp, t0;"
                "addi t1, t1, -1; bnez t1, 1b"
            )
            way = rng.randrange(3)
            lines.append(ways[way])
            depth += change if way < 2 else 0
            for of in (name, "run"):
                deepest[of] = max(deepest[of], depth + (800 if way == 2 else 0))
        lines.append(f"end {name}")
    names = "".join(f'{name}: .string "{name}"\n' for name in "abc")
    elf = assemble(tmp_path, "li sp, 0x80100010\n" + "\n".join(lines) + "\npass\n" + names)
    for engine in ("auto", "interpreter"):
        report = ringvp.report("run", elf, "--strict", "--engine", engine)
        found = {name: region["stack_bytes"] for name, region in report["regions"].items()}
        assert found | {"run": report["memory"]["stack_bytes"]} == deepest


STACK_AS_VARIABLE = ".bss; .balign 16; .space 64; .size stack, 256; stack: .space 256; top: .word 0"
FRAMES = [
    "addi sp, sp, -{}",
    # Clang makes arrays of variable length in these ways.
    "li a1, {}; mv a0, sp; sub a0, a0, a1; andi a0, a0, -16; mv sp, a0",
    "li a1, -{}; add s1, sp, a1; jal 1f; 1: mv sp, s1",
    # The bytes before this frame would also be `auipc sp`.
    "j 1f; .option norvc; add a0, a5, a7; .option rvc; ret; 1: addi sp, sp, -{}",
]
BOUNDS = {
    "a variable": (STACK_AS_VARIABLE, []),
    "a linker's symbol": (".set top, 0x80100000", ["-Wl,--defsym=__StackLimit=0x800fff00"]),
    "the end of data": (
        ".bss; .balign 16; .space 64; end_of_data: .set top, end_of_data + 256",
        [],
    ),
}


@pytest.mark.parametrize("bound", BOUNDS)
@pytest.mark.parametrize("grow", FRAMES)
def test_other_start_up_code_has_bounds_too(ringvp, tmp_path, bound, grow):
    layout, flags = BOUNDS[bound]
    for size, warnings in ((256, 0), (272, 1)):
        elf = assemble(tmp_path, f"la sp, top; {grow.format(size)}; pass\n{layout}", flags=flags)
        report = ringvp.report("run", elf)
        assert (report["memory"]["stack_bytes"], len(report["warnings"])) == (size, warnings)


def test_an_application_has_its_own_bounds_where_its_loader_had_a_stack(ringvp, tmp_path):
    def image(name, size, text, flags=()):
        limit = f"-Wl,--defsym=__StackLimit={0x80100000 - size:#x}"
        return assemble(tmp_path, f"li sp, 0x80100000; nop; {text}", name, [limit, *flags])

    loader = image("loader", 4096, "addi sp, sp, -2000; li t0, 0x80010000; jr t0")
    application = image("application", 256, "addi sp, sp, -272; pass", ["-Wl,-Ttext=0x80010000"])
    (warning,) = ringvp.report("run", loader, "--load", application)["warnings"]
    assert "has 256 bytes, and needs at least 272" in warning["message"]


def test_picolibc_s_own_stack_size_is_a_bound(ringvp, tmp_path):
    text = "int main(void) { volatile char bytes[SIZE]; return bytes[0] = 0; }"
    for size, warnings in ((60_000, 0), (70_000, 1)):
        elf = compile_stock(tmp_path, text, flags=[f"-DSIZE={size}"])
        assert len(ringvp.report("run", elf)["warnings"]) == warnings


def test_the_stack_pointer_may_hold_anything_else_for_a_while(ringvp, tmp_path):
    other_uses = "li sp, -5; addi sp, sp, 9; li sp, 0x80200000; xor sp, sp, s0; li sp, 0x80000001"
    frame = "addi sp, sp, -32"
    text = f"la sp, top; {frame}; mv s0, sp; {other_uses}; mv sp, s0; {frame}; pass\n"
    text += STACK_AS_VARIABLE
    report = ringvp.report("run", assemble(tmp_path, text), "--strict")
    assert report["memory"]["stack_bytes"] == 64


@pytest.mark.parametrize("flags", [[], [IN_FLASH]], ids=["ram", "flash"])
def test_code_and_data_are_what_binutils_count_without_the_stack(ringvp, tmp_path, flags):
    elf = SdkProgram(tmp_path, PROGRAM, flags=flags).elf
    sizes = subprocess.check_output(["riscv64-unknown-elf-size", elf], text=True)
    text, data, bss = map(int, sizes.splitlines()[1].split()[:3])
    memory = ringvp.report("run", elf, "--set", "flash.kib=128", "--", "nest", 1)["memory"]
    assert (memory["code_bytes"], memory["data_bytes"]) == (text, data + bss - 32768)


def test_a_study_may_require_memory(ringvp):
    rows = ringvp.report("compare", "ml-kem-512", "signed")["rows"]
    shallow, deep = sorted(row["regions"]["decrypt"]["stack_bytes"] for row in rows)
    assert shallow < deep
    study = f"""
        designs = ["ml-kem-512", "signed"]
        minimize = ["memory.stack_bytes"]
        [require]
        "decrypt.stack_bytes" = {{ max = {shallow} }}
        "memory.code_bytes" = {{ max = 1e6 }}
        """
    run_study(ringvp, study)
    results = (ringvp.folder / "out/results.csv").read_text()
    assert "memory.data_bytes" in results
    assert results.count("decrypt.stack_bytes") == 2
