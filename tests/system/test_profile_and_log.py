"""`--profile`, `--region FUNCTION` and `--log`, on programs that know nothing of ringvp."""

import re
import subprocess

import pytest
from cross import assemble, compile_stock
from extensions import BITS_OF_IMMEDIATE, BITS_OF_ONE, BITS_OF_REGISTERS, FULL_ISA, UPDATES

PROGRAM = r"""
#include <setjmp.h>
#include <stdio.h>
#define APART __attribute__((noipa))

volatile int sink;
jmp_buf escape;

APART void leaf(int rounds) { while (rounds--) sink += rounds / (sink | 1); }
APART void light(void) { leaf(10); sink = 0; }
APART void heavy(void) { leaf(100); leaf(100); sink = 0; }
APART void tail(void) { leaf(5); }
APART int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2) + sink; }
APART void leave(int early) { if (early) longjmp(escape, 1); }
static __attribute__((noinline)) void special(int a, int b) { sink = a * b; }
APART void unused(void) {}

int main(void) {
  if (sink) unused();
  for (int i = 0; i < 3; ++i) light();
  heavy();
  tail();
  special(sink, 7);
  special(sink + 1, 7);
  sink = 0;
  if (!setjmp(escape)) leave(1);
  leave(0);
  printf("tail %d\n", fibonacci(10) + fibonacci(5));
  return 0;
}
"""


@pytest.fixture(scope="module")
def elf(tmp_path_factory):
    return compile_stock(tmp_path_factory.mktemp("profile"), PROGRAM, flags=["-O2"])


def regions(*names):
    return [word for name in names for word in ("--region", name)]


def annotated(folder, *options):
    """The events of each function, and of "TOTALS", as callgrind_annotate reads them."""
    command = ["callgrind_annotate", "--threshold=100", "--auto=no", *options, "profile.out"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    assert result.stderr == ""
    rows = re.findall(r"(?m)^((?: *[\d,]+ +(?:\(.*?\))?)+) .*?([\w.]+)$", result.stdout)
    return {
        name: [int(word.replace(",", "")) for word in re.sub(r"\(.*?\)", "", events).split()]
        for events, name in rows
    }


def test_the_profile_adds_up_to_the_report(ringvp, elf, tmp_path):
    result, report = ringvp.with_report("run", elf, "--profile", "profile.out")
    own = annotated(tmp_path)
    totals = own.pop("TOTALS")
    assert totals == [report["cycles"], report["instructions"], round(report["energy_nj"] * 1000)]
    assert [sum(column) for column in zip(*own.values(), strict=True)] == totals
    busiest = max(own, key=own.get)
    assert re.search(rf"own cycles.*\n(-.*\n)?{busiest} +{own[busiest][0]:,} ", result.stderr)
    assert report | {"host": 0} == ringvp.report("run", elf) | {"host": 0}


def test_call_paths_cost_what_their_regions_do(ringvp, elf, tmp_path):
    names = ["light", "heavy", "tail", "leaf"]
    report = ringvp.report("run", elf, "--profile", "profile.out", *regions(*names))
    inclusive = annotated(tmp_path, "--inclusive=yes")
    for name in names:
        region = report["regions"][name]
        cycles, instructions, picojoules = (event / region["count"] for event in inclusive[name])
        assert (cycles, instructions) == pytest.approx((region["cycles"], region["instructions"]))
        assert picojoules == pytest.approx(region["energy_nj"] * 1000, abs=1)
    calls = re.findall(r"cfn=leaf\ncalls=(\d+)", (tmp_path / "profile.out").read_text())
    assert sorted(calls) == ["1", "2", "3"]


def test_each_line_has_its_own_cost_and_its_calls(ringvp, tmp_path):
    text = "li s0, 50\n1: div a0, s0, s0\njal leaf\naddi s0, s0, -1; bnez s0, 1b\npass\nleaf: ret"
    ringvp("run", assemble(tmp_path, ".option norvc; " + text), "--profile", "profile.out")
    first = (tmp_path / "program.S").read_text().splitlines().index("1: div a0, s0, s0") + 1
    profile = (tmp_path / "profile.out").read_text()
    expected = [(50 * 37, 50), (50 * 2, 50), (50 * 2 + 49 * 2, 100)]
    for line, (cycles, instructions) in enumerate(expected, first):
        assert re.search(rf"\n{line} {cycles} {instructions} [1-9]", profile)
    assert re.search(rf"cfn=leaf\ncalls=50 \d+\n{first + 1} 100 50 ", profile)
    command = ["callgrind_annotate", "--auto=yes", "--show=Cycles", "profile.out"]
    assert re.search(r"1,850 .* 1: div", subprocess.check_output(command, cwd=tmp_path, text=True))


def test_the_profile_charges_the_accelerators_to_the_call_that_waits(ringvp, tmp_path):
    report = ringvp.report("run", "--profile", "profile.out", "--activity", "off")
    cycles, _ = annotated(tmp_path, "--inclusive=yes")["ringvp_lwe_decrypt"]
    assert cycles == pytest.approx(report["regions"]["decrypt"]["cycles"], abs=50)


def test_a_function_s_region_is_its_outermost_call(ringvp, elf):
    found = ringvp.report("run", elf, *regions("fibonacci", "leaf", "special", "main"))["regions"]
    counts = {name: region["count"] for name, region in found.items()}
    assert counts == {"main": 1, "leaf": 6, "special": 2, "fibonacci": 2}
    assert found["fibonacci"]["max_cycles"] > 10 * found["fibonacci"]["min_cycles"]


def test_a_function_s_region_has_exactly_its_own_instructions(ringvp, tmp_path):
    elf = assemble(
        tmp_path, "call f\ncall f\npass\n.type f, @function\nf: nop\nmul a0, a0, a0\nret"
    )
    region = ringvp.report("run", elf, "--region", "f")["regions"]["f"]
    assert (region["count"], region["instructions"], region["cycles"]) == (2, 3, 1 + 3 + 2)


def test_a_call_that_is_left_by_a_long_jump_is_not_measured(ringvp, elf):
    region = ringvp.report("run", elf, "--region", "leave")["regions"]["leave"]
    assert region["count"] == 1 and region["cycles"] < 20


def test_until_takes_a_function(ringvp, elf):
    report = ringvp.report("run", elf, "--until", "light:2")
    assert report["exit"]["reason"] == "until" and report["regions"]["light"]["count"] == 2


def test_a_function_that_is_misspelt_or_never_called_is_pointed_out(ringvp, elf):
    assert "nearest is heavy" in ringvp("run", elf, "--region", "haevy", status=2).stderr
    assert "region 'unused' never finished" in ringvp("run", elf, "--region", "unused").stderr


def test_the_instruction_log_has_every_instruction_and_its_effect(ringvp, tmp_path):
    elf = assemble(tmp_path, "li a0, 0x04002000\nlw a1, 0(a0)\nsw a1, 0x20(a0)\npass")
    result, report = ringvp.with_report("run", elf, "--log", "instructions", "--quiet")
    lines = result.stderr.splitlines()
    assert len(lines) == report["instructions"]
    assert " ".join(lines[1].split()) == (
        "1 80000004 _start+4 410c lw a1, 0(a0) a1 = 0x4d550001 from multiplier.identity"
    )
    assert lines[2].split()[0] == "3" and lines[2].endswith("0x4d550001 to multiplier.d")


def test_the_bus_log_names_initiators_and_registers(ringvp):
    log = ringvp("run", "--log", "bus", "--quiet", "--until", "keygen").stderr
    assert re.search(r"cpu +write +0x04000004 +controller.command +0x00000001", log)
    assert re.search(r"controller +write +0x04002004 +multiplier.command", log)
    assert re.search(r"controller +write +0x8\w+ +64 bytes", log)
    cycles = [int(line.split()[0]) for line in log.splitlines()]
    assert cycles == sorted(cycles)


def every_instruction():
    for op in [
        "add",
        "sub",
        "sll",
        "slt",
        "sltu",
        "xor",
        "srl",
        "sra",
        "or",
        "and",
        "mul",
        "mulh",
        "mulhsu",
        "mulhu",
        "div",
        "divu",
        "rem",
        "remu",
    ]:
        yield f"{op} s2, t3, a7"
    for op in ["addi", "slti", "sltiu", "xori", "ori", "andi"]:
        yield f"{op} tp, gp, -2048"
    yield from (f"{op} t0, s11, 31" for op in ("slli", "srli", "srai"))
    yield from (f"{op} t1, 0xfedcb" for op in ("lui", "auipc"))
    yield from (f"{op} a1, -4(sp)" for op in ["lb", "lh", "lw", "lbu", "lhu", "sb", "sh", "sw"])
    yield from (f"{op} a0, t4, 1f\n1:" for op in ["beq", "bne", "blt", "bge", "bltu", "bgeu"])
    yield from (f"{op} a2, mscratch, a3" for op in ("csrrw", "csrrs", "csrrc"))
    yield from (f"{op} a2, mepc, 17" for op in ("csrrwi", "csrrsi", "csrrci"))
    yield from (
        f"csrr a2, {csr}" for csr in ["cycle", "time", "instret", "cycleh", "timeh", "mvendorid"]
    )
    yield from ("jal s1, 1f\n1:", "la a4, 1f + 8\njalr s3, -8(a4)\n1:", "fence.i")
    yield from (f"add x{i}, x{i}, x0" for i in range(32))
    yield from (f"{op} s2, t3, a7" for op in BITS_OF_REGISTERS)
    yield from (f"{op} s2, t3, 31" for op in BITS_OF_IMMEDIATE)
    yield from (f"{op} s2, t3" for op in BITS_OF_ONE)
    yield from (f"{op} s2, t3, (sp)" for op in ["sc.w", *UPDATES])
    yield "lr.w s2, (sp)"
    yield "la a4, 1f\ncsrw mepc, a4\nmret\n1:"


def test_the_disassembly_is_objdump_s(ringvp, tmp_path):
    text = ".option norvc\nli sp, 0x80100000\n" + "\n".join(every_instruction()) + "\npass"
    elf = assemble(tmp_path, text, flags=[f"-march={FULL_ISA}"])
    command = ["riscv64-unknown-elf-objdump", "-d", "-Mno-aliases", elf]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    log = ringvp("run", elf, "--log", "instructions", "--quiet", f"--set=cpu.isa={FULL_ISA}").stderr

    def parts(text):
        words = re.split(r"[\s,()]+", text.strip(" )"))
        return [int(word, 0) if re.match(r"-?\d", word) else word for word in words]

    listing = re.sub(r" #.*", "", re.sub(r"(\w+) <.*>$", r"0x\1", listing, flags=re.MULTILINE))
    theirs = [parts(text) for text in re.findall(r"(?m)^8\w+:\t\w+ +\t(.*)$", listing)]
    ours = [parts(text) for text in re.findall(r"(?m)^ *\d+  \w+  \S+ +\w+  (.{1,28})", log)]
    assert len(ours) > 90 and ours == theirs[:-1]


def costs_in(path):
    """Gives a profile's text without its energies, and those."""
    cost_line = r"(?m)^(\d+ \d+ \d+) (\d+)$"
    text = path.read_text()
    return re.sub(cost_line, r"\1", text), [int(pj) for _, pj in re.findall(cost_line, text)]


@pytest.mark.parametrize("engine", ["auto", "interpreter"])
@pytest.mark.parametrize(
    "options",
    [
        "--design software --set ring.n=16",
        "--design software --set ring.n=16 --set cpu.multiplier=single-cycle",
        "--design ntt-256 --set ring.n=16 --set flash.kib=256 --set flash.wait_states=2",
        "--design ml-kem-512 --set scheme.partition=offload --until keygen",
    ],
)
def test_a_profile_and_coverage_are_those_of_single_steps(ringvp, tmp_path, options, engine):
    def run(name, *more):
        outputs = ["--profile", f"{name}.out", "--coverage", f"{name}.info"]
        ringvp("run", *options.split(), *outputs, *more)
        return *costs_in(tmp_path / f"{name}.out"), (tmp_path / f"{name}.info").read_text()

    text, picojoules, coverage = run("fast", "--engine", engine)
    stepped = run("stepped", "--log", "instructions")
    assert (text, coverage) == (stepped[0], stepped[2])
    assert len(picojoules) > 100
    assert picojoules == pytest.approx(stepped[1], rel=1e-4, abs=2)


def test_a_long_jump_ends_the_calls_that_it_leaves(ringvp, tmp_path):
    loop = "for (int i = 0; i < 30; ++i) { if (!setjmp(escape)) leave(1); heavy(); }"
    elf = compile_stock(tmp_path, PROGRAM.replace("  heavy();", loop), flags=["-O2"])
    ringvp("run", elf, "--profile", "profile.out")
    inclusive = annotated(tmp_path, "--inclusive=yes")
    assert inclusive["leave"][0] < inclusive["heavy"][0] / 20
    assert (
        "cfn=main"
        not in (tmp_path / "profile.out").read_text().split("\nfn=longjmp")[1].split("\nfn=")[0]
    )


def test_a_function_outranks_a_label_at_its_address(ringvp, tmp_path):
    text = "call f\npass\n.type f, @function\nf: .globl mark\nmark: ret\n.size f, . - f"
    ringvp("run", assemble(tmp_path, text), "--profile", "profile.out")
    assert set(annotated(tmp_path)) == {"TOTALS", "_start", "f"}
