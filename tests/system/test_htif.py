"""Spike's host interface, against QEMU's model of that board."""

import subprocess

import pytest
from cross import assemble, gcc

VARIABLES = """
.data
.balign 64
tohost: .dword 0
.size tohost, 8
.balign 64
fromhost: .dword 0
.size fromhost, 8
"""
CONSOLE = r"""
typedef unsigned long long uint64_t;
volatile uint64_t tohost __attribute__((aligned(64))), fromhost __attribute__((aligned(64)));
static void command(uint64_t word) {
  tohost = word;
  while (!fromhost) {}
  fromhost = 0;
}
void say(void) {
  for (int round = 0; round < 40; ++round) {
    for (int code = 1; code < 128; ++code) command(0x0101ull << 48 | code);
  }
  tohost = 2 * 7 + 1;
  for (;;) {}
}
__asm__(".globl _start\n_start: li sp, 0x80100000\ncall say");
"""


@pytest.mark.parametrize("optimisation", ["-O0", "-O2"])
def test_the_console_prints_what_qemu_s_does(ringvp, tmp_path, optimisation):
    (tmp_path / "say.c").write_text(CONSOLE)
    link = ["-nostdlib", "-Wl,-N,--no-relax,--no-warn-rwx-segments,-Ttext=0x80000000"]
    elf = gcc(tmp_path / "say.elf", *link, "-ftoplevel-reorder", optimisation, tmp_path / "say.c")
    board = ["-M", "spike", "-bios", elf, "-display", "none", "-serial", "stdio"]
    qemu = subprocess.run(
        ["qemu-system-riscv32", *board], input=b"", capture_output=True, timeout=60
    )
    assert (qemu.returncode, qemu.stdout) == (7, bytes(range(1, 128)) * 40)
    assert ringvp.raw(elf, "--max-cycles", 1e7, status=7) == qemu.stdout


@pytest.mark.parametrize(
    ("text", "output", "status"),
    [
        ("sw a1, 4(s0); sw a0, 0(s0); li a0, 1; sw a0, 0(s0); sw zero, 4(s0)", b"o", 0),
        ("sw a0, 0(s0); la t0, tohost; sw a1, 4(t0); pass", b"o", 0),
        *[(f"sw a0, 0(s0); {then}", b"", 55) for then in ("j .", "wfi", "ecall")],
    ],
)
def test_a_command_s_halves_come_in_either_order_or_alone(ringvp, tmp_path, text, output, status):
    elf = assemble(tmp_path, f"la s0, tohost; li a0, 'o'; li a1, 0x01010000; {text}{VARIABLES}")
    assert ringvp.raw(elf, "--strict", "--max-cycles", 1000, status=status) == output


def test_an_interrupt_may_come_between_the_halves(ringvp, tmp_path):
    text = """
        la t0, handler; csrw mtvec, t0; csrsi mie, 8; csrsi mstatus, 8
        la s0, tohost; li a0, 'o'; li a1, 0x01010000; li s1, 0x02000000; li a2, 1
        sw a0, 0(s0); sw a2, 0(s1); sw a1, 4(s0)
        pass
        .balign 4
        handler: j 1f; nop; 1: sw zero, 0(s1); mret"""
    assert ringvp.raw(assemble(tmp_path, text + VARIABLES)) == b"o"


@pytest.mark.parametrize(
    ("call", "output", "result"),
    [
        ("64, 1, text, 5", "hello", 5),
        ("64, 9, text, 5", "", -9),
        ("64, 1, text, 1 << 40", "", -14),
        ("57, 0, 0, 0", "", -38),
    ],
)
def test_a_system_call_is_answered(ringvp, tmp_path, call, output, result):
    fields = "".join(
        ".word text, 0\n" if field == "text" else f".dword {field}\n" for field in call.split(", ")
    )
    text = f"""
        la s0, tohost; la s1, block; sw s1, 0(s0); sw zero, 4(s0)
        1: lw t0, fromhost; beqz t0, 1b
        lw t0, 0(s1); la s1, leave; sw t0, 8(s1); sw s1, 0(s0); sw zero, 4(s0)
        j .
        {VARIABLES}
        block: {fields}
        leave: .dword 93, 0, 0, 0
        text: .ascii "hello, world"
        """
    run, report = ringvp.with_report(
        "run", assemble(tmp_path, text), "--max-cycles", 999, status=None
    )
    assert (run.stdout, report["exit"]) == (output, {"reason": "exit", "code": result})
    assert len(report["warnings"]) == (result == -38)
