"""`leakage --check secrets` follows what firmware marks, wherever it goes."""

import pytest
from cross import FIRMWARE, compile_stock
from marked import marked_lines, reported_lines
from product import settings
from sdk_program import SdkProgram
from user_blocks import AT_ONCE, VERILOG, write_design, write_instruction

PROGRAM = """#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <ringvp/region.h>
#include <ringvp/secret.h>
#include <ringvp/user_blocks.h>
%s
_Alignas(4) uint8_t key[64], other[64];
volatile uint8_t table[256];
volatile uint32_t sink, rounds = 5;
__attribute__((noinline)) void work(void) {
  for (uint32_t i = 0; i < rounds; ++i) sink = i;
%s
}
int main(void) {
  ringvp_secret(key, sizeof key);  // marked
  for (int i = 0; i < 3; ++i) work();
  return table[key[0]];
}
"""
PLANTED = """
  if (key[1] & 1) sink = 1;  // branch
  sink = table[key[2]];  // address
  sink = (key[3] << 11) / rounds;  // division
"""
CHECK = ["--check", "secrets"]


def check(ringvp, elf, *options):
    """Holds the report to the comments in the source."""
    source = elf.with_suffix(".c")
    expected = marked_lines(source.read_text())
    command = ["leakage", elf, "--region", "work", *CHECK, *options]
    report = ringvp.report(*command, status=int(bool(expected)))
    assert reported_lines(report, source.name) == expected
    return report


def stock(ringvp, body, flags=("-O1",)):
    return compile_stock(ringvp.folder, PROGRAM % ("", body), flags=flags)


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_one_execution_shows_each_planted_leak_behind_a_public_loop(ringvp, level):
    elf = stock(ringvp, PLANTED, [level])
    lines = elf.with_suffix(".c").read_text().splitlines()
    marked = 1 + next(i for i, line in enumerate(lines) if line.endswith("// marked"))
    for place in check(ringvp, elf)["secrets"]["places"]:
        assert (place["function"], place["count"], place["part"]) == ("work", 1, None)
        assert place["backtrace"][1].startswith("main")
        assert (place["marked"]["function"], place["marked"]["line"]) == ("main", marked)
    text = ringvp("leakage", elf, "--region", "work", *CHECK, "--count", 3, status=1).stdout
    assert text.count("3 times") == text.count(f"marked in main at program.c:{marked}") == 3
    assert "this one does not" in text


@pytest.mark.parametrize(
    "body",
    [
        # The copies of a line are one place.
        '_Pragma("GCC unroll 4") for (int i = 0; i < 4; ++i) sink = table[key[i]];  // address',
        "table[key[0]] = 1;  // address",
        'sink = ((int (*)(const char*))((uintptr_t)strlen + key[0]))("");  // branch',
        "memcpy(other + 1, key + 2, 9);\nsink = table[other[0]] + table[other[10]];\n"
        "sink = table[other[9]];  // address",
        "uint32_t word = key[0] << 8 | rounds;\nsink = word;\nsink = table[sink & 0xff];\n"
        "sink = table[(int8_t)key[0] >> 9 & 1];  // address",
        "memset(key, 0, 8);\nif (key[7]) sink = 1;\nif (key[8]) sink = 2;  // branch",
        "ringvp_public(key + 4, 3);\nif (key[6]) sink = 1;\nif (key[7]) sink = 2;  // branch",
        "if (ringvp_public_value(key[0] > 9)) sink = 1;\nif (key[0] > 9) sink = 2;  // branch",
        'uint32_t back = key[0]; __asm__("csrw mscratch, %0; csrr %0, mscratch" : "+r"(back));\n'
        "sink = table[back];  // address",
        'uint32_t across; __asm__("lw %0, 2(%1)" : "=r"(across) : "r"(key + 60) : "memory");\n'
        "sink = table[across & 0xff];  // address",
        '__asm__ volatile("csrw mepc, %0" : : "r"(key[0]));  // branch',
        "*(volatile uint32_t*)0x2004000 = key[0];  // branch",
        "volatile uint8_t* uart = (void*)0x10000000; ringvp_secret(uart, 1);\n"
        "if (*uart) sink = 1;  // branch",
        # The host's bytes replace a secret, and the UART's input is not what was sent.
        'fread(key, 1, 4, fopen("program.c", "r"));\nif (key[3]) sink = 1;',
        "volatile uint8_t* uart = (void*)0x10000000;\n*uart = key[0];\nif (*uart) sink = 1;",
    ],
)
def test_secrecy_follows_the_data_bit_by_bit(ringvp, body):
    check(ringvp, stock(ringvp, body))


def test_atomic_instructions_pass_secrets_on(ringvp):
    body = """uint32_t old; static uint32_t word;
    __asm__ volatile(".insn r 0x2f, 2, 0, %0, %1, %2"
                     : "=r"(old) : "r"(&word), "r"(key[0]) : "memory");
    sink = table[old & 1];
    sink = table[word & 1];  // address"""
    check(ringvp, stock(ringvp, body), "--set", "cpu.isa=rv32imac")


def test_without_a_region_the_whole_run_is_checked(ringvp):
    report = ringvp.report("leakage", stock(ringvp, ""), *CHECK, status=1)
    assert [place["function"] for place in report["secrets"]["places"]] == ["main"]
    assert "needs --region" in ringvp("leakage", "--count", 5, status=2).stderr
    assert "needs --count" in ringvp("leakage", "--region", "decrypt", status=2).stderr


def test_it_is_a_default_check_only_if_a_secret_is_marked(ringvp, campaign):
    work = "#include <ringvp/secret.h>\nstatic void work(void) { %s sink = table[secret[0]]; }"
    options = ["--region", "work", "--count", 100]
    marking = campaign(work % "ringvp_secret(secret, 1);")
    assert ringvp.report("leakage", marking, *options, status=1)["secrets"]["leaks"]
    silent = campaign(work % "")
    assert ringvp.report("leakage", silent, *options, status=1)["secrets"] is None
    result, report = ringvp.with_report("leakage", silent, *options, *CHECK, status=2)
    assert "marked no secret" in result.stdout and not report["conclusive"]


def test_a_mark_beyond_memory_is_ignored_with_a_warning(ringvp):
    elf = stock(ringvp, "ringvp_secret(other, -1); ringvp_public(0, 4); sink = table[other[0]];")
    result = ringvp("leakage", elf, "--region", "work", *CHECK, timeout=20, status=2)
    assert result.stderr.count("a mark is ignored") == 2 and "UNSURE" in result.stdout


@pytest.mark.parametrize(
    "body, status",
    [("for (;;) {}", 124), ("void exit(int); exit(1);", 2)],
)
def test_a_run_that_ends_badly_does_not_pass(ringvp, body, status):
    options = [*CHECK, "--max-cycles", 100_000]
    assert not ringvp.report("leakage", stock(ringvp, body), *options, status=status)["conclusive"]


def test_a_function_is_a_region_although_a_string_ends_in_its_name(ringvp):
    check(ringvp, stock(ringvp, 'puts("my homework");' + PLANTED))


OFFLOADED = ["--design", "ml-kem-512", *settings({"scheme.partition": "offload"})]
LIST_RUNNER = [FIRMWARE / "schemes/lists" / name for name in ("run.c", "by_cpu.c")]
LISTS = """#include <ringvp/list.h>
#include <ringvp/block.h>
#include <ringvp/multiplier.h>
enum { KEY, OTHER, A = RINGVP_WIDE(0), B, W, BYTES = RINGVP_BYTES(0), MORE_BYTES };
#define IN(slot) RINGVP_IN_SLOT(slot, 0)
#define AT(buffer, offset) RINGVP_IN_BUFFER(buffer, offset)
static void start(const struct ringvp_step* steps, size_t length, void* key, void* other) {
  const struct ringvp_buffer buffers[] = {{key, 64, false}, {other, 64, true}};
  (void)!ringvp_list_start(steps, length, buffers, 2);
  (void)!ringvp_wait(RINGVP_BLOCK_CONTROLLER, RINGVP_FOREVER);
}
#define RUN(...) do { static const struct ringvp_step steps[] = {__VA_ARGS__}; \\
  start(steps, sizeof steps / sizeof *steps, key, other); } while (0)"""
THROUGH_THE_BLOCKS = """
  RUN(RINGVP_ABSORB(RINGVP_RATE_SHAKE256, AT(%s, 0), 32, RINGVP_SUFFIX_SHAKE),
      RINGVP_SAMPLE(SPONGE_BINOMIAL, A, 2), RINGVP_MULTIPLY(TRANSFORM, W, A, 0, 0, 0, 0),
      RINGVP_PACK(BYTES, W, RINGVP_PACKER_FORMAT_PLAIN, 12, 0),
      RINGVP_COPY(AT(OTHER, 0), IN(BYTES), 8));
"""
COMPARISON = """RUN(RINGVP_COPY(IN(BYTES), AT(KEY, 0), 4),
      RINGVP_COPY(IN(MORE_BYTES), AT(OTHER, 0), 4),
      RINGVP_COMPARE(BYTES, MORE_BYTES, 1)%s"""


@pytest.mark.parametrize(
    "body",
    [
        THROUGH_THE_BLOCKS % "KEY" + PLANTED.replace("key", "other") + "sink = table[other[8]];",
        THROUGH_THE_BLOCKS % "KEY"
        + THROUGH_THE_BLOCKS.replace("%s, 0", "OTHER, 32")
        + "sink = table[other[0]];",
        "ringvp_public(key, 5); RUN(RINGVP_COPY(IN(BYTES), AT(KEY, 0), 8), "
        "RINGVP_COPY(AT(OTHER, 0), IN(BYTES), 8));\n"
        "sink = table[other[4]];\nsink = table[other[5]];  // address",
        "RUN(RINGVP_ABSORB(136, AT(KEY, 3), 1, 0x1f), RINGVP_SQUEEZE(AT(OTHER, 0), 4));\n"
        "sink = table[other[0]];  // address",
        COMPARISON % ");\nif (RINGVP_PACKER->failed) sink = 1;  // branch",
        COMPARISON % ", RINGVP_PUBLIC_SKIP_IF_FAILED(0));\nif (RINGVP_PACKER->failed) sink = 1;",
        "RINGVP_MULTIPLIER->d = key[0] & 1;  // address",
        "RINGVP_KECCAK->absorb[3] = key[0];\nsink = table[RINGVP_KECCAK->state[4] & 1];\n"
        "sink = table[RINGVP_KECCAK->state[3] & 1];  // address",
    ],
)
def test_secrets_pass_through_dma_slots_and_blocks(ringvp, body):
    elf = SdkProgram(ringvp.folder, PROGRAM % (LISTS, body), LIST_RUNNER).elf
    check(ringvp, elf, *OFFLOADED)


def test_a_list_that_skips_on_a_secret_is_reported_with_its_step(ringvp):
    text = PROGRAM % (LISTS, COMPARISON % ", RINGVP_SKIP_IF_FAILED(0));")
    elf = SdkProgram(ringvp.folder, text, LIST_RUNNER).elf
    report = ringvp.report("leakage", elf, "--region", "work", *CHECK, *OFFLOADED, status=1)
    (place,) = report["secrets"]["places"]
    assert (place["kind"], place["part"]) == ("branch", "step 3 of a command list")
    assert any(call.startswith("work") for call in place["backtrace"])


@pytest.mark.slow
@pytest.mark.parametrize(
    "verilog",
    [
        "wire [31:0] last = a;",
        "reg [31:0] last; always @(posedge clk) if (cmd_valid) last = a;",
        "reg [31:0] last; always_latch if (b[1]) last = a;",
    ],
)
def test_secrets_pass_through_a_user_s_instruction(ringvp, verilog):
    remembers = "always" in verilog
    design = write_instruction(
        ringvp.folder, f"{AT_ONCE} {verilog} assign rsp_payload_outputs_0 = last + b;"
    )
    body = """sink = table[RINGVP_CUSTOM(0, 0, 1, 2) & 1];
    sink = table[RINGVP_CUSTOM(0, 0, key[0], 2) & 1];  // address
    sink = table[RINGVP_CUSTOM(0, 0, 1, 2) & 1];"""
    check(ringvp, stock(ringvp, body + ("  // address" if remembers else "")), *design)


@pytest.mark.slow
def test_secrets_pass_through_a_user_s_peripheral_but_not_its_public_register(ringvp):
    design = write_design(ringvp.folder, "peripheral", [VERILOG / "alarm.sv"], more="slot = 3")
    body = """volatile uint32_t* alarm = RINGVP_PERIPHERAL(3);
    ringvp_public(&alarm[0], 4);
    if (alarm[2]) sink = 1;
    alarm[0] = key[0];
    if (alarm[0]) sink = 2;
    if (alarm[2]) sink = 3;  // branch
    ringvp_secret(&alarm[0], 4);
    if (alarm[0]) sink = 4;  // branch"""
    check(ringvp, stock(ringvp, body), *design)
