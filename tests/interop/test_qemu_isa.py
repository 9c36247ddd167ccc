"""The same programs here and on QEMU's virt board."""

import random

import pytest
from cross import assemble, compile_stock, compile_workload, run_on_qemu, words
from extensions import BITS_OF_IMMEDIATE, BITS_OF_ONE, BITS_OF_REGISTERS, FULL_ISA, UPDATES

NARROWER_ISAS = ["rv32imc", "rv32imac", "rv32imc_zba", "rv32imc_zbb", "rv32imc_zbs"]
ENGINES = ["auto", "interpreter"]
REGISTER_OPS = "add sub sll slt sltu xor srl sra or and mul mulh mulhsu mulhu div divu rem remu"
EDGES = [0, 1, 2, 31, 32, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0xFFFF, 0x8000]
# s0 and sp point to the scratch area, x28 sums results and x29 counts the loop.
# x30 and x31 are the macros'.
FREE = [f"x{i}" for i in range(28) if i not in (2, 8)]
COMPRESSIBLE = [f"x{i}" for i in range(9, 16)]

# Mixes mcause, mepc and mtval into mscratch, and skips the instruction or ends the interrupt.
HANDLER = """
.balign 64
.option push; .option norvc
vectors: .rept 12; j handler; .endr
.option pop
handler:
  csrr t5, mscratch
  .irp csr, mcause, mepc, mtval
  slli t6, t5, 5; add t5, t5, t6; csrr t6, \\csr; xor t5, t5, t6
  .endr
  csrr t6, mstatus; andi t6, t6, 0x88; add t5, t5, t6
  csrw mscratch, t5
  csrr t5, mcause; bltz t5, 1f
  csrr t5, mepc; addi t5, t5, 4; csrw mepc, t5
  mret
1: li t5, 0x2000000; sw zero, 0(t5)
  mret
"""


def random_instruction(rng):
    pool = rng.choice([FREE, COMPRESSIBLE])
    rd, rs1, rs2 = (rng.choice(pool) for _ in range(3))
    rs1 = rng.choice([rd, rs1])
    immediate = rng.choice([rng.randint(-2048, 2047), rng.randint(-32, 31)])
    place = f"{rng.choice([rng.randrange(256), 4 * rng.randrange(32)])}({rng.choice(['s0', 'sp'])})"
    choices = {
        f"{rng.choice(REGISTER_OPS.split())} {rd}, {rs1}, {rs2}": 30,
        f"{rng.choice(['addi', 'sltiu', 'xori', 'ori', 'andi'])} {rd}, {rs1}, {immediate}": 12,
        f"slti {rng.choice(FREE[1:])}, {rs1}, {immediate}": 2,
        f"{rng.choice(['slli', 'srli', 'srai'])} {rd}, {rs1}, {rng.randrange(32)}": 8,
        f"{rng.choice(['lui', 'auipc'])} {rd}, {rng.choice([rng.randrange(1 << 20), 9])}": 4,
        f"li {rd}, {rng.choice([*EDGES, rng.getrandbits(32)])}": 8,
        f"{rng.choice(['lb', 'lh', 'lw', 'lbu', 'lhu'])} {rd}, {place}": 12,
        f"{rng.choice(['sb', 'sh', 'sw'])} {rs2}, {place}": 12,
        f"{rng.choice(['csrrw', 'csrrs', 'csrrc'])} {rd}, mscratch, {rs1}": 1,
        f"{rng.choice(['csrrsi', 'csrrci'])} {rd}, mscratch, {rng.randrange(32)}": 1,
        rng.choice(["fence", "fence.i"]): 1,
    }
    return rng.choices(list(choices), list(choices.values()))[0]


def random_extension(rng):
    rd, rs1, rs2 = (rng.choice(FREE) for _ in range(3))
    rs1, rs2 = rng.choice([rd, rs1]), rng.choice([rd, rs1, rs2, rs2])
    order = rng.choice(["", ".aq", ".aqrl"])
    # The handler of a trap overwrites t6, so this is repeated.
    aim = f"addi t6, s0, {4 * rng.randrange(32)}"
    between = rng.choice(["", "", "addi t6, t6, 4", f"sw {rs1}, 0(t6)", "sc.w x0, x0, (t6)"])
    choices = {
        f"{rng.choice(BITS_OF_REGISTERS)} {rd}, {rs1}, {rs2}": 16,
        f"{rng.choice(BITS_OF_IMMEDIATE)} {rd}, {rs1}, {rng.randrange(32)}": 5,
        f"{rng.choice(BITS_OF_ONE)} {rd}, {rs1}": 8,
        f"li t6, {rng.choice(EDGES)}; {rng.choice(BITS_OF_ONE)} {rd}, t6": 3,
        f"{aim}; {rng.choice(UPDATES)}{order} {rd}, {rs2}, (t6)": 4,
        f"{aim}; lr.w{order} {rs1}, (t6); {aim}; {between}; sc.w{order} {rd}, {rs2}, (t6)": 2,
    }
    return rng.choices(list(choices), list(choices.values()))[0]


def random_trap(rng):
    full = ".option push; .option norvc; {}; .option pop"
    return rng.choice(
        [
            "ecall",
            full.format("ebreak"),
            f".word {rng.getrandbits(25) << 7 | 0x0B}",
            "csrw mhartid, a0",
            "csrr a0, 0x5c7",
            full.format(f"li t6, 0x{rng.randrange(5, 10):x}100000; lw a0, 4(t6)"),
            full.format("li t6, 0x5000000; sw a0, 8(t6)"),
            # Raised while interrupts are off, so that both take it on the same instruction.
            "li t5, 0x2000000; li t6, 1; sw t6, 0(t5); wfi; csrsi mstatus, 8; csrci mstatus, 8",
        ]
    )


def random_program(seed, traps, kinds=(random_instruction,)):
    rng = random.Random(seed)
    lines = [f"la t0, vectors + {seed % 2}; csrw mtvec, t0; csrwi mie, 8; csrw mscratch, zero"]
    lines += [f"li {register}, {rng.getrandbits(32)}" for register in FREE]
    lines += ["la s0, scratch; addi sp, s0, 64; li x28, 0; li x29, 60", "again:"]
    for piece in range(120):
        a, b = rng.choice(FREE), rng.choice([*FREE, "x0"])
        branch = rng.choice(["beq", "bne", "blt", "bge", "bltu", "bgeu"])
        skip = f"after{piece}"
        jumps = [f"jal {a}, {skip}", f"la t6, {skip}; jalr {a}, 1(t6)", f"j {skip}"]
        jumps += [f"{branch} {a}, {b}, {skip}", f"beqz {rng.choice(COMPRESSIBLE)}, {skip}"] * 3
        lines.append(rng.choice([*jumps, *[""] * 9]))
        lines += [rng.choice(kinds)(rng) for _ in range(rng.randint(1, 6))]
        lines.append(random_trap(rng) if traps and rng.random() < 0.2 else "")
        lines.append(f"{skip}: slli t6, x28, 3; add x28, x28, t6; xor x28, x28, {a}")
        lines.append(f"add {rng.choice(FREE)}, x28, {b}")
    lines.append("addi x29, x29, -1; beqz x29, 1f; j again; 1:")
    lines += [f"emit {register}" for register in [*FREE, "x28"]]
    lines += [f"lw a0, {4 * i}(s0); emit a0" for i in range(84)]
    lines += ["csrr a0, mscratch; emit a0; pass", HANDLER, ".balign 4096; scratch: .space 512"]
    return "\n".join(lines)


def assert_same_as_qemu(ringvp, elf, count, isa="rv32imc"):
    extensions = isa.replace("imac", "_a").split("_")
    expected = words(run_on_qemu(elf, extensions=extensions).stdout)
    assert len(expected) == count
    for engine in ENGINES:
        options = ["--engine", engine, "--max-cycles", "1e8", f"--set=cpu.isa={isa}"]
        assert words(ringvp.raw(elf, *options)) == expected


@pytest.mark.parametrize("traps", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_a_random_program_ends_in_qemu_s_state(ringvp, tmp_path, seed, traps):
    assert_same_as_qemu(ringvp, assemble(tmp_path, random_program(seed, traps)), len(FREE) + 86)


@pytest.mark.parametrize(("seed", "isa"), list(enumerate([FULL_ISA] * 8 + NARROWER_ISAS)))
def test_extensions_act_or_trap_as_on_qemu(ringvp, tmp_path, seed, isa):
    text = random_program(seed, seed % 2 == 1, (random_instruction, random_extension))
    elf = assemble(tmp_path, text, flags=[f"-march={FULL_ISA}"])
    assert_same_as_qemu(ringvp, elf, len(FREE) + 86, isa)


def test_every_compressed_encoding_that_does_not_jump_acts_as_on_qemu(ringvp, tmp_path):
    def tested(bits):
        quadrant, function = bits & 3, bits >> 13
        jumps = (quadrant == 1 and function in (1, 5, 6, 7)) or (bits & 0xE07F == 0x8002)
        # Reserved encodings that QEMU executes, where the ISA allows a trap.
        lenient = bits & 0xF003 == 0x1002 or bits & 0xF803 == 0x9001 or bits & 0xF07F == 0x6001
        return quadrant != 3 and not jumps and not lenient

    encodings = [bits for bits in range(1 << 16) if tested(bits)]
    registers = range(1, 32)
    elf = assemble(
        tmp_path,
        f"""
        la t0, trapped; csrw mtvec, t0
        la a0, encodings; la a1, encodings + {2 * len(encodings)}; li a2, 0
        next: la t0, saved; sw a0, 0(t0); sw a1, 4(t0); sw a2, 8(t0)
        lhu a0, 0(a0); sh a0, slot, t1; fence.i
        {"; ".join(f"li x{i}, {0x80100000 + 68 * i * i}" for i in registers)}
        j slot
        back: {"; ".join(f"slli x1, x1, 1; xor x1, x1, x{i}" for i in registers[1:])}
        la t0, saved; lw a0, 0(t0); lw a1, 4(t0); lw a2, 8(t0)
        li t1, 1000003; mul a2, a2, t1; add a2, a2, x1
        addi a0, a0, 2; andi t1, a0, 255; bnez t1, 1f; emit a2
        1: beq a0, a1, 2f; j next
        2: emit a2; pass
        .balign 4; trapped: csrr x31, mcause; j back
        .balign 4096; slot: .half 0; j back
        .balign 4096; saved: .space 256
        encodings: .half {", ".join(map(str, encodings))}
        """,
    )
    assert_same_as_qemu(ringvp, elf, len(encodings) // 128 + 1)


def test_timer_and_uart_interrupts_arrive_as_on_qemu(ringvp, tmp_path):
    elf = assemble(
        tmp_path,
        """
        la t0, handler; csrw mtvec, t0
        li s0, 0x2004000; li s1, 0xc200000; li s2, 0x10000000; li s3, -1
        li t0, 0x200bff8; lw t1, 0(t0); addi t1, t1, 500; sw zero, 4(s0); sw t1, 0(s0)
        li t0, 0x80; csrw mie, t0
        1: wfi; csrr t0, mip; andi t0, t0, 0x80; beqz t0, 1b
        csrsi mstatus, 8; csrci mstatus, 8
        li t0, 0xc000000; li t1, 3; sw t1, 40(t0)
        li t0, 0xc002000; li t1, 1 << 10; sw t1, 0(t0)
        li t0, 0x800; csrw mie, t0
        li t1, 1; sb t1, 1(s2)
        2: wfi; csrsi mstatus, 8; csrci mstatus, 8; li t0, '.'; bne s4, t0, 2b
        pass
        .balign 4
        handler: csrr a0, mcause; sw s3, 4(s0)
        lw a1, 4(s1); beqz a1, 3f
        lbu a2, 5(s2); andi a2, a2, 1; beqz a2, 4f
        lbu s4, 0(s2); emit a0; emit a1; emit s4
        4: sw a1, 4(s1); mret
        3: andi a1, a0, 8; bnez a1, 5f; emit a0
        5: mret
        """,
    )
    expected = [0x80000007] + [word for c in b"hi." for word in (0x8000000B, 10, c)]
    assert words(run_on_qemu(elf, stdin=b"hi.").stdout) == expected
    assert words(ringvp.raw(elf, stdin=b"hi.")) == expected


@pytest.mark.parametrize("name", ["branches", "calls", "pointers", "hashing", "arithmetic"])
def test_a_compiled_program_gives_qemu_s_checksum(ringvp, tmp_path, name):
    elf = compile_workload(tmp_path, name, 20)
    assert ringvp.raw(elf).split()[0] == run_on_qemu(elf).stdout.split()[0]


def test_a_stock_picolibc_program_has_arguments_files_and_a_status(ringvp, tmp_path):
    elf = compile_stock(
        tmp_path,
        r"""
        #include <stdio.h>
        #include <stdlib.h>
        int main(int argc, char** argv) {
          FILE* in = fopen(argv[1], "r");
          FILE* out = fopen(argv[2], "w");
          int sum = 0;
          for (int value; fscanf(in, "%d", &value) == 1;) sum += value;
          fprintf(out, "%d arguments, sum %d, missing %d\n", argc, sum, !fopen("none", "r"));
          fclose(out);
          printf("done\n");
          return atoi(argv[3]);
        }
        """,
    )
    (tmp_path / "in").write_text("1 20\n300\n")
    assert ringvp.raw(elf, "--", "in", "ours", 42, status=42) == b"done\n"
    theirs = run_on_qemu(elf, "-semihosting-config", "enable=on,arg=in,arg=theirs,arg=42")
    assert theirs.returncode == 42
    assert (tmp_path / "ours").read_text() == "4 arguments, sum 321, missing 1\n"
    assert (tmp_path / "ours").read_text() == (tmp_path / "theirs").read_text()
